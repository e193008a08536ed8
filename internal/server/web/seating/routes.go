// Package seating has the pages for planning who sits where.
package seating

import "bunco/internal/server/web/handle"

// Routes are this package's pages and forms.
var Routes = handle.Routes{}
