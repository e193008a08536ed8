// Package decor has the page for choosing an event's look, and its pictures.
package decor

import "bunco/internal/server/web/handle"

// Routes are this package's pages and forms.
var Routes = handle.Routes{}
