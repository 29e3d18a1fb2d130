package nos_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gpufabric/terraform-provider-fabric/internal/design"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/bgp"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/ethernet"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/designtest"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/seeded"
)

// releasedTenants are those of the first leaf's configs in testdata/07d8483, which
// that release wrote. They are never recorded again.
const releasedTenants = "ab-ab"

// liveFabric is the leaves of five nodes with one link each.
type liveFabric struct {
	pairing
	design *design.Design
	leaves []*liveSwitch
}

func (f *liveFabric) route(tenants string) *bgp.Plan {
	return designtest.Route(f.design, bgp.Request{Tenants: tenantsOf(tenants), Isolation: f.isolation})
}

func (f *liveFabric) render(t rapid.TB, tenants string, previous *bgp.Plan) *nos.Renderer {
	return renderer(t, f.route(tenants), nos.Options{OS: f.os, Lossless: &ethernet.Lossless{Enabled: new(false), RoCE: ethernet.DefaultRoCE()}, Previous: previous})
}

func leaf(index int) graph.Device { return graph.Device{Role: graph.Leaf, Index: index} }

func (f *liveFabric) boot(t rapid.TB, tenants string, released bool) {
	r := f.render(t, tenants, nil)
	f.leaves = []*liveSwitch{boot(t, f.os, r.Render(leaf(0)).Config), boot(t, f.os, r.Render(leaf(1)).Config)}
	if released {
		text := designtest.Must(os.ReadFile(filepath.Join("testdata", "07d8483", string(f.os)+"-"+string(f.isolation)+r.Extension())))
		f.leaves[0] = boot(t, f.os, string(text))
	}
}

// check fails unless each pair of nodes meets, or does not, as want says.
func (f *liveFabric) check(t rapid.TB, hosts []attachment, when string, want func(a, b int, meet bool) bool) {
	for i := range hosts {
		hosts[i].leaf = f.leaves[i/3].state
	}
	for a := range hosts {
		for b := range hosts {
			if meet := hosts[a].reaches(hosts[b]); a != b && !want(a, b, meet) {
				t.Fatalf("after %s, it is %v that node %d reaches node %d", when, meet, a+1, b+1)
			}
		}
	}
}

func (f *liveFabric) hosts() []attachment {
	plan := f.route("")
	var all []attachment
	for d := range plan.Fabric.Leaves() {
		for _, host := range plan.Switch(d).Hosts {
			all = append(all, attachment{host: host.Remote.Device, address: host.Address.Addr(), port: portName(plan, f.os, host.Local)})
		}
	}
	return all
}

const noTenants = "-----"

func allows(tenants string, a, b int) bool {
	return tenants == noTenants || tenants[a] != '-' && tenants[a] == tenants[b]
}

// push runs commands that lead from the tenants assumed to those wanted, on a
// fabric that has those running.
func (f *liveFabric) push(t rapid.TB, commands func(graph.Device) string, running, assumed, wanted string) {
	hosts := f.hosts()
	changesVRF := func(node int) bool {
		stays := running[node] == wanted[node] && assumed[node] == wanted[node] && (running == noTenants) == (wanted == noTenants) && (assumed == noTenants) == (wanted == noTenants)
		return f.isolation == bgp.VXLAN && !stays
	}
	for i, s := range f.leaves {
		s.run(t, commands(leaf(i)), func(command string) {
			f.check(t, hosts, command, func(a, b int, meet bool) bool {
				return changesVRF(a) || changesVRF(b) || meet == allows(running, a, b) || meet == allows(wanted, a, b)
			})
		})
		if s.state.twice {
			t.Fatal("a port has two filters or VRFs")
		}
	}
}

func (f *liveFabric) refused() bool {
	return slices.ContainsFunc(f.leaves, func(s *liveSwitch) bool { return s.modal != nil && s.modal.refused })
}

func (f *liveFabric) checkAccess(t rapid.TB, when, tenants string, exact bool) {
	f.check(t, f.hosts(), when, func(a, b int, meet bool) bool { return meet == allows(tenants, a, b) || !meet && !exact })
}

func TestChangesIsolateWhateverTheSwitchRuns(t *testing.T) {
	d := designtest.Sized(twoTier(5, 1, 6))
	tenants := rapid.OneOf(rapid.StringMatching(`[abc-]{5}`), rapid.StringMatching(`[ab]{5}`), rapid.StringMatching(`ab[ab-]a[bc]`), rapid.Just(noTenants))
	for _, p := range pairings {
		t.Run(string(p.os)+" "+string(p.isolation), func(t *testing.T) {
			t.Parallel()
			seeded.Check(t, func(t *rapid.T) {
				history := rapid.SliceOfN(tenants, 2, 4).Draw(t, "history")
				previous, today := history[len(history)-2], history[len(history)-1]
				running := rapid.SampledFrom(history).Draw(t, "running")
				released := rapid.IntRange(0, 3).Draw(t, "last release") == 3
				if released {
					running = releasedTenants
				}
				// Changes know of tenants and tunnels only if one of their two routings has them.
				informed := (running == noTenants) == (previous == noTenants) || p.isolation == bgp.ACL && (previous != noTenants || today != noTenants)
				// Junos refuses the commit if a port is also in a VRF that the last release wrote, and neither routing has.
				if released && p == (pairing{nos.Junos, bgp.VXLAN}) {
					previous, informed = releasedTenants, true
				}

				f := &liveFabric{pairing: p, design: d}
				f.boot(t, running, released)
				r := f.render(t, today, f.route(previous))
				f.push(t, r.Changes, running, previous, today)
				exact := informed && (!f.refused() || running == previous)
				f.checkAccess(t, "the changes", today, exact)
				if exact {
					f.push(t, r.Rollback, today, today, previous)
					f.checkAccess(t, "the rollback", previous, true)
				}
				for node := range 5 {
					moves := p.isolation == bgp.VXLAN && previous[node] != today[node]
					if moves && !slices.ContainsFunc(r.Impact(leaf(node/3)).ResetPorts, func(d graph.Device) bool { return d.Index == node }) || moves && !r.Findings.Has("ports_reset") {
						t.Fatalf("node %d changes its VRF with no warning", node+1)
					}
				}

				f.boot(t, running, released)
				for i, s := range f.leaves {
					s.load(t, r.Render(leaf(i)).Config)
				}
				if refusesCommit := released && p.os == nos.Junos && f.leaves[0].state.twice; !refusesCommit {
					f.checkAccess(t, "the whole config", today, p.isolation == bgp.ACL && today != noTenants)
					if f.leaves[0].state.twice || f.leaves[1].state.twice {
						t.Fatal("the whole config leaves a port two filters or VRFs")
					}
				}
			})
		})
	}
}

func TestEveryLeafRestatesItsTenantsAndNoSpineDoes(t *testing.T) {
	for _, p := range pairings {
		plan := designtest.Plan(twoTier(5, 1, 6), bgp.Request{Tenants: tenantsOf(releasedTenants), Isolation: p.isolation})
		r := renderer(t, plan, nos.Options{OS: p.os, Previous: plan})
		for _, d := range r.Switches {
			if restates := strings.Contains(r.Changes(d), "tenant"); restates != (d.Role == graph.Leaf) || r.Impact(d).Disruptive() {
				t.Errorf("%v: %s has the impact %+v, and these changes:\n%s", p, plan.Design.Name(d), r.Impact(d), r.Changes(d))
			}
		}
	}
}

func TestComwareMovesPortsThatHaveNoFilterWhateverItRuns(t *testing.T) {
	route := func(tenants string) *bgp.Plan {
		return designtest.Plan(twoTier(128, 8, 64), bgp.Request{Tenants: tenantsOf(strings.Repeat(tenants, 128/len(tenants))), Isolation: bgp.VXLAN})
	}
	config := func(plan *bgp.Plan) string {
		return renderer(t, plan, nos.Options{OS: nos.Comware}).Render(leaf(0)).Config
	}
	today, consecutive := route("ab"), route(strings.Repeat("a", 64)+strings.Repeat("b", 64))
	want := boot(t, nos.Comware, config(today)).state
	if len(want.filterOf) != 0 || len(want.vrfOf) < 32 {
		t.Fatalf("the ports have the filters %v, and the VRFs %v", want.filterOf, want.vrfOf)
	}
	for name, c := range map[string]struct {
		running, previous *bgp.Plan
		deleted           string
	}{
		"a missed swap":                {route("ba"), today, ""},
		"a tenant that is gone":        {route("cb"), route("abba"), ""},
		"filters that stop fitting":    {consecutive, consecutive, ""},
		"the warning's way to stay up": {route("abba"), route("abba"), " undo ip binding vpn-instance\n"},
	} {
		r := renderer(t, today, nos.Options{OS: nos.Comware, Previous: c.previous})
		s := boot(t, nos.Comware, config(c.running))
		for line := range strings.Lines(strings.ReplaceAll(r.Changes(leaf(0)), c.deleted, "")) {
			if err := s.modal.run(strings.TrimSpace(line)); err != nil {
				t.Fatalf("%s: %q: %v", name, line, err)
			}
		}
		s.read(t)
		for port, vrf := range want.vrfOf {
			if s.state.vrfOf[port] != vrf || s.state.filterOf[port] != "" || s.state.down[port] != want.down[port] {
				t.Errorf("%s: %s is in %s with the filter %q, want %s", name, port, s.state.vrfOf[port], s.state.filterOf[port], vrf)
			}
		}
		if len(r.Impact(leaf(0)).ResetPorts) != 32 || !r.Findings.Has("ports_reset") || !r.Findings.Has("vrfs_without_filters") {
			t.Errorf("%s: the findings are %v", name, r.Findings)
		}
	}
}

func TestComwareOpensNoFilterWhileAPortIsLeftBehind(t *testing.T) {
	route := func(tenants string) *bgp.Plan {
		return designtest.Plan(twoTier(128, 8, 64), bgp.Request{Tenants: tenantsOf(tenants), Isolation: bgp.VXLAN})
	}
	config := func(plan *bgp.Plan) string {
		return renderer(t, plan, nos.Options{OS: nos.Comware}).Render(leaf(0)).Config
	}
	running, previous := route(strings.Repeat("a", 64)+strings.Repeat("b", 64)), route(strings.Repeat("a", 31)+strings.Repeat("b", 97))
	s, want := boot(t, nos.Comware, config(running)), boot(t, nos.Comware, config(previous)).state
	changes := renderer(t, route(strings.Repeat("ab", 64)), nos.Options{OS: nos.Comware, Previous: previous}).Changes(leaf(0))
	untilOpen, _, opens := strings.Cut(changes, "acl advanced name fabric-open")
	for line := range strings.Lines(untilOpen) {
		if err := s.modal.run(strings.TrimSpace(line)); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
	}
	s.read(t)
	for port, vrf := range want.vrfOf {
		if got := s.state.vrfOf[port]; !opens || got != vrf && !s.isShut(port) {
			t.Errorf("%s is in %s, want %s", port, got, vrf)
		}
	}
}
