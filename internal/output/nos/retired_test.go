package nos_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gpufabric/terraform-provider-fabric/internal/build/asbuilt"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/expansion"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/bgp"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/designtest"
)

func (s *liveSwitch) isShut(port string) bool {
	switch s.os {
	case nos.Junos:
		return slices.Contains(s.paths, "interfaces "+port+" disable")
	case nos.Cumulus:
		return slices.Contains(s.paths, "interface "+port+" link state down")
	case nos.FRR:
		return strings.Contains(s.script, "ip link set dev "+port+" down")
	}
	return s.modal.lines["interface "+port+"\tshutdown"]
}

func TestARetiredNodeIsShutOutByALeafThatMissedItsRetirement(t *testing.T) {
	// The third node is alone in its cage, or on its leaf, or neither.
	for _, fabric := range []sizing.Request{twoTier(3, 1, 8), twoTier(3, 1, 4), split(twoTier(3, 1, 4)), split(twoTier(4, 1, 4))} {
		whole := designtest.Sized(fabric)
		retired := designtest.AsBuilt(whole, asbuilt.Request{RetiredNodes: []string{"node00003"}})
		for _, p := range pairings {
			running := designtest.Route(whole, bgp.Request{Tenants: tenantsOf("aaa"), Isolation: p.isolation})
			routing := bgp.Request{Tenants: tenantsOf("aa"), Isolation: p.isolation}
			today := designtest.Route(retired, routing)
			node, _ := whole.Find("node00003")
			end := slices.Collect(running.Fabric.On(node, graph.AsHost))[0].B
			port, old := portName(running, p.os, end), renderer(t, running, nos.Options{OS: p.os}).Render(end.Device).Config
			r := renderer(t, today, nos.Options{OS: p.os, Previous: today})

			changed, loaded := boot(t, p.os, old), boot(t, p.os, old)
			changed.run(t, r.Changes(end.Device), func(string) {})
			loaded.load(t, r.Render(end.Device).Config)
			if !changed.isShut(port) || !loaded.isShut(port) {
				t.Errorf("%v: %s is shut by the changes: %v, and by the config: %v", p, port, changed.isShut(port), loaded.isShut(port))
			}

			// The port leads to and from every other state. New nodes take it again.
			refilled := designtest.Route(designtest.Expanded(retired, expansion.Request{Nodes: 1}), routing)
			for _, other := range []*bgp.Plan{running, designtest.Route(retired, bgp.Request{}), refilled} {
				checkChanges(t, other, today, nos.Options{OS: p.os})
			}
			if renderer(t, today, nos.Options{OS: p.os, Previous: running}).Findings.Has("nodes_removed") {
				t.Errorf("%v: a retired node draws the warning for removed ones", p)
			}
		}
	}
}

func TestARetiredNodeIsShutOutOfEveryNetworkOfASite(t *testing.T) {
	whole := siteNetwork(t, 3, graph.Storage).WholeSite()
	retired := designtest.AsBuilt(whole, asbuilt.Request{RetiredNodes: []string{"node00003"}})
	node, _ := whole.Find("node00003")
	for _, network := range []graph.Network{graph.Compute, graph.Storage, graph.InBand} {
		today := designtest.Route(retired.Network(network), bgp.Request{Tenants: tenantsOf("aa")})
		r := renderer(t, today, nos.Options{OS: nos.Junos, Previous: today})
		for link := range whole.Fabric(network).On(node, graph.AsHost) {
			if want := "set interfaces " + portName(today, nos.Junos, link.B) + " disable"; !strings.Contains(r.Changes(link.B.Device), want) {
				t.Errorf("%s lacks %q", network, want)
			}
		}
	}
}

func TestARemovedNodeIsShutOutByASwitchThatMissedItsRemoval(t *testing.T) {
	// The third node is on a leaf that stays, or on one that goes, or alone in a split cage.
	for _, fabric := range []sizing.Request{twoTier(3, 1, 8), twoTier(3, 1, 4), split(twoTier(3, 1, 4))} {
		fabric.DesignForNodes = 4
		smaller := fabric
		smaller.Nodes = 2
		for _, p := range pairings {
			routing := bgp.Request{Tenants: tenantsOf("aa"), Isolation: p.isolation}
			running, next, today := designtest.Plan(fabric, bgp.Request{Tenants: tenantsOf("aaa"), Isolation: p.isolation}), designtest.Plan(smaller, routing), designtest.Plan(smaller, routing)
			next.KeepVacated(running)
			today.KeepVacated(designtest.Must(bgp.Open("routing", next.Handle())))
			node, _ := running.Design.Find("node00003")
			end := slices.Collect(running.Fabric.On(node, graph.AsHost))[0].B
			if !today.Fabric.Has(end.Device) {
				end = slices.Collect(running.Fabric.Uplinks(end.Device))[0].B
			}
			port, old := portName(running, p.os, end), renderer(t, running, nos.Options{OS: p.os}).Render(end.Device).Config
			r := renderer(t, today, nos.Options{OS: p.os, Previous: today})

			changed, loaded := boot(t, p.os, old), boot(t, p.os, old)
			changed.run(t, r.Changes(end.Device), func(string) {})
			loaded.load(t, r.Render(end.Device).Config)
			if !changed.isShut(port) || !loaded.isShut(port) {
				t.Errorf("%v: %s is shut by the changes: %v, and by the config: %v", p, port, changed.isShut(port), loaded.isShut(port))
			}
			checkChanges(t, running, today, nos.Options{OS: p.os})

			refilled := designtest.Plan(fabric, routing)
			refilled.KeepVacated(today)
			if refilled.Options.Vacated != nil {
				t.Errorf("%v: %v stay shut", p, refilled.Options.Vacated)
			}
			checkChanges(t, today, refilled, nos.Options{OS: p.os})
		}
	}
}
