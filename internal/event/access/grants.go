package access

import "maps"

// Grants are the stored tokens of one event. The zero value is ready to use.
type Grants struct {
	holders map[Hash]Identity
	held    map[Identity][]Hash
}

// Add makes some tokens work. One that works already keeps its holder.
func (all *Grants) Add(grants ...Grant) {
	if all.holders == nil {
		all.holders, all.held = map[Hash]Identity{}, map[Identity][]Hash{}
	}
	for _, g := range grants {
		if !all.Has(g.Hash) {
			all.holders[g.Hash], all.held[g.Identity] = g.Identity, append(all.held[g.Identity], g.Hash)
		}
	}
}

// Revoke cancels every token of some identities.
func (all *Grants) Revoke(identities ...Identity) {
	for _, who := range identities {
		for _, hash := range all.held[who] {
			delete(all.holders, hash)
		}
		delete(all.held, who)
	}
}

// Holder returns whom a token stands for, or else the zero Identity.
func (all *Grants) Holder(hash Hash) Identity { return all.holders[hash] }

// Has reports whether a token works.
func (all *Grants) Has(hash Hash) bool {
	_, has := all.holders[hash]
	return has
}

// Len counts the tokens.
func (all *Grants) Len() int { return len(all.holders) }

// Equal reports whether both have the same tokens, with the same holders.
func (all *Grants) Equal(other *Grants) bool { return maps.Equal(all.holders, other.holders) }

// HeldBy returns the hashes of one identity's tokens.
func (all *Grants) HeldBy(who Identity) []Hash { return all.held[who] }
