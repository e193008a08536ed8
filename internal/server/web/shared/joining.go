package shared

import (
	"bunco/internal/event/access"
	"bunco/internal/server/web/ui"
)

// RoleToken returns the token that everyone in a role shares.
func RoleToken(c *ui.Context, role access.Role) access.Token {
	return c.SharedKey.Token(access.Identity{Role: role})
}

// RecoveryCode returns what the host can type on the home page to get back in.
func RecoveryCode(c *ui.Context) string {
	return (c.JoinCode + c.Token(ui.AsHost).RecoveryCode()).Spaced()
}
