// Package treasury has the door, the ledger and the raffle.
package treasury

import "bunco/internal/server/web/handle"

// Routes are this package's pages and forms.
var Routes = handle.Routes{}
