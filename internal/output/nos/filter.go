package nos

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/design/bgp"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/view"
)

// Rule IDs. Comware and NVUE both take 16 bits.
const (
	permitIDs = 60_000
	linkID    = 61_000
	gatewayID = 64_000
	denyID    = 65_000
)

// gatherPermits sums up the addresses of each group that a filter must name.
func (t *tenants) gatherPermits() {
	prefixes := map[string][]netip.Prefix{}
	for leaf := range t.plan.Fabric.Switches() {
		for group, list := range t.prefixesOn(leaf) {
			if group == shared || group != noTenant && t.filtered(group) {
				prefixes[group] = append(prefixes[group], list...)
			}
		}
	}
	// Shared servers are in every filter, so they choose their IDs first.
	t.permits = map[string][]view.Rule{shared: t.number(prefixes[shared], nil)}
	delete(prefixes, shared)
	for group, list := range prefixes {
		t.permits[group] = t.number(list, t.permits[shared])
	}
}

// prefixesOn covers each group's hosts on one leaf. A group that fills the leaf
// gets its whole block, since no host can ever have the rest.
func (t *tenants) prefixesOn(leaf graph.Device) map[string][]netip.Prefix {
	prefixes, hosts := map[string][]netip.Prefix{}, 0
	for link := range t.plan.Fabric.On(leaf, graph.ToHosts) {
		host, _ := t.plan.HostAddresses(&link)
		if !t.plan.RoutedHosts() {
			host = netip.PrefixFrom(host.Addr(), host.Addr().BitLen())
		}
		group := t.groupOf(link.A.Device)
		prefixes[group] = append(prefixes[group], host.Masked())
		hosts++
	}
	for group, own := range prefixes {
		prefixes[group] = bgp.Summarize(own)
	}
	if blocks := t.plan.HostBlocks(leaf); len(prefixes) == 1 && len(blocks) == 1 && hosts == t.plan.Fabric.Position(leaf).HostSlots {
		for group := range prefixes {
			prefixes[group] = blocks
		}
	}
	return prefixes
}

// number makes a rule of each prefix. Its ID follows from its address, so that
// added nodes renumber no other rule.
func (t *tenants) number(prefixes []netip.Prefix, others []view.Rule) []view.Rule {
	// The planes were walked one by one, but their blocks alternate.
	merged := bgp.Summarize(prefixes)
	rules := make([]view.Rule, len(merged))
	if len(merged)+len(others) > maxRules {
		return rules // Only counted: a leaf that needs them is refused.
	}
	taken := make(numbers, len(merged)+len(others))
	for _, rule := range others {
		taken[rule.ID] = true
	}
	first := ordinal(t.plan.HostPool().Addr())
	for i, p := range merged {
		place := ordinal(p.Addr()) - first
		if t.plan.RoutedHosts() {
			place /= 2
		}
		rules[i] = view.Rule{ID: taken.take(int(place%permitIDs), permitIDs), Permit: true, To: p}
	}
	return rules
}

// ordinal is an IPv4 address as a number. Of an IPv6 one it adds the two halves,
// so that neighbouring subnets differ.
func ordinal(a netip.Addr) uint64 {
	b := a.As16()
	return binary.BigEndian.Uint64(b[:8])<<10 + binary.BigEndian.Uint64(b[8:])
}

func (t *tenants) filter(s *view.Switch, group string) *view.Filter {
	f := &view.Filter{Stem: "tenant-" + group, Rules: slices.Concat(t.permits[shared], t.permits[group])}
	if group == noTenant {
		f.Stem = "no-tenant"
	}
	slices.SortFunc(f.Rules, byID)
	// The in-band network leads to the outside, so there only other hosts are
	// denied, and the multicast and broadcast that would reach those in one VLAN.
	switch {
	case t.plan.Fabric.Network != graph.InBand:
		f.Rules = append(f.Rules, view.Rule{ID: denyID, To: netip.PrefixFrom(s.Loopback, 0).Masked()})
	case t.plan.RoutedHosts():
		f.Rules = append(f.Rules, view.Rule{ID: denyID, To: t.plan.HostPool()})
	default:
		f.Rules = append(f.Rules,
			view.Rule{ID: gatewayID, Permit: true, To: netip.PrefixFrom(s.Gateway.Addr(), 32)},
			view.Rule{ID: denyID, To: t.plan.HostPool()},
			view.Rule{ID: denyID + 1, To: netip.MustParsePrefix("224.0.0.0/3")})
	}
	return f
}

// permitNeighbourDiscovery lets hosts find their leaf, which on IPv6 takes
// packets that filters see. None of them leaves the link. A tenant's rules
// cover the leaf's own addresses, but those of nodes in no tenant do not.
func permitNeighbourDiscovery(s *view.Switch, untenanted *view.Filter) {
	for _, f := range s.Filters {
		rules := []view.Rule{
			{ID: linkID - 1, Permit: true, To: netip.MustParsePrefix("fe80::/10")},
			{ID: linkID, Permit: true, To: netip.MustParsePrefix("ff02::1:ff00:0/104")},
		}
		taken := numbers{}
		for i := range s.Ports {
			if p := &s.Ports[i]; p.Filter == f && f == untenanted {
				const ids = gatewayID - linkID
				own := p.Address.Addr()
				rules = append(rules, view.Rule{ID: linkID + taken.take(int(ordinal(own)/2%ids), ids), Permit: true, To: netip.PrefixFrom(own, 128)})
			}
		}
		f.Rules = append(f.Rules, rules...)
		slices.SortFunc(f.Rules, byID)
	}
}

// nameByContent gives equal filters one name, and any others different ones.
func nameByContent(f *view.Filter) {
	digest := sha256.New()
	for _, r := range f.Rules {
		fmt.Fprintln(digest, r.ID, r.Action(), r.To)
	}
	f.Name = fmt.Sprintf("%s-%x", f.Stem, digest.Sum(nil)[:5])
}

// openFilters binds a filter that permits everything to each node's port that has
// none, and reports whether there was one. Most systems unbind a filter only by
// its name, so that is the way to be rid of one whose name is not known.
func openFilters(s *view.Switch) bool {
	open := &view.Filter{Name: "fabric-open", Rules: []view.Rule{{ID: 1, Permit: true, To: netip.PrefixFrom(s.Loopback, 0).Masked()}}}
	bound := false
	for i := range s.Ports {
		if p := &s.Ports[i]; p.Far.Role == graph.Node && p.Filter == nil {
			p.Filter, bound = open, true
		}
	}
	if bound {
		s.Filters, s.Isolates = append(s.Filters, open), true
	}
	return bound
}

// rebindFiltered marks the ports that have both a VRF and a filter, and reports whether there was one.
func rebindFiltered(s *view.Switch) (found bool) {
	for i := range s.Ports {
		if p := &s.Ports[i]; p.VRF != nil && p.Filter != nil {
			p.Rebinds, found = true, true
		}
	}
	return found
}

func byID(a, b view.Rule) int { return a.ID - b.ID }

// numbers is the numbers that are taken.
type numbers map[int]bool

// take returns the first free number from wish on, wrapping within 1 to most.
func (n numbers) take(wish, most int) int {
	for n[wish%most+1] {
		wish++
	}
	n[wish%most+1] = true
	return wish%most + 1
}
