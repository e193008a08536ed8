// Package decor has the page for choosing an event's theme and picture.
package decor

import (
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// Routes are this package's pages and forms.
var Routes = handle.Routes{
	Pages: map[string]ui.Builder{"look": ui.HostOnly(lookPage)},
	Forms: map[string]handle.FormFunc{"picture": setPicture},
}
