// Package paper has what a host prints or downloads. The browser makes any PDF,
// since it has fonts for every name.
package paper

import (
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// Routes are this package's pages and downloads.
var Routes = handle.Routes{
	Pages: map[string]ui.Builder{
		"print":         ui.HostOnly(listPage),
		"print/{sheet}": printoutPage,
	},
	Others: map[string]handle.Func{
		"GET /e/{event}/download/{file}": handle.InEvent(download),
	},
}
