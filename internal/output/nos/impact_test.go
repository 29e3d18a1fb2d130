package nos_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/bgp"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/ethernet"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/designtest"
)

func lossless(edit func(*ethernet.Lossless)) *ethernet.Lossless {
	l := ethernet.DefaultLossless()
	edit(l)
	return l
}

func TestChangesWarnOfWhomTheyHit(t *testing.T) {
	plan := func(nodes int, routing bgp.Request) *bgp.Plan { return designtest.Plan(twoTier(nodes, 1, 6), routing) }
	acl := func(letters string) *bgp.Plan { return plan(len(letters), bgp.Request{Tenants: tenantsOf(letters)}) }
	vxlan := func(letters string) *bgp.Plan {
		return plan(len(letters), bgp.Request{Tenants: tenantsOf(letters), Isolation: bgp.VXLAN})
	}
	four, eos := acl("----"), nos.Options{OS: nos.EOS}
	was := func(s nos.Settings) nos.Options { return nos.Options{OS: nos.EOS, PreviousSettings: &s} }
	for name, c := range map[string]struct {
		before, after *bgp.Plan
		options       nos.Options
		// want has a phrase of each warning.
		want map[string]string
	}{
		"growth":               {four, acl("---------"), eos, nil},
		"a tenant grows":       {acl("aabb"), acl("aabbab"), eos, nil},
		"a tenant is renamed":  {acl("aabb"), acl("aacc"), eos, nil},
		"a lone node's tenant": {acl("aa--"), acl("aab-"), eos, nil},
		"a node joins":         {acl("aa--"), acl("aaa-"), eos, map[string]string{"access_opened": "hits node00003."}},
		"a node leaves":        {acl("aaa-"), acl("aa--"), eos, map[string]string{"access_closed": "hits node00003."}},
		"a tenant ends":        {acl("aabb"), acl("aa--"), eos, map[string]string{"access_closed": "hits node[00003-00004]."}},
		"a node moves":         {acl("aabb"), acl("abbb"), eos, map[string]string{"access_closed": "hits node00002.", "access_opened": "hits node00002."}},
		"the first tenant":     {four, acl("aa--"), eos, map[string]string{"access_closed": "hits node[00001-00004]. These are the first"}},
		"the last tenant":      {acl("aa--"), four, eos, map[string]string{"access_opened": "all isolation ends"}},
		"to VXLAN":             {acl("aabb"), vxlan("aabb"), eos, map[string]string{"ports_reset": "jobs on node[00001-00004]", "sessions_reset": "spine0001"}},
		"a VRF is renamed":     {vxlan("aabb"), vxlan("aacc"), eos, map[string]string{"ports_reset": "jobs on node[00003-00004]"}},
		"another MTU":          {nil, four, was(nos.Settings{MTU: 4200}), map[string]string{"ports_reset": "node[00001-00004]", "sessions_reset": "leaf[0001-0002]"}},
		"an MTU after a revocation": {acl("aaa-"), acl("aa--"), was(nos.Settings{MTU: 4200}),
			map[string]string{"rollback_undoes_both": "phase", "access_closed": "node00003", "ports_reset": "leaf", "sessions_reset": "leaf"}},
		"an MTU in a new phase":      {acl("aa--"), acl("aa--"), was(nos.Settings{MTU: 4200}), map[string]string{"ports_reset": "leaf", "sessions_reset": "leaf"}},
		"other ECN thresholds":       {nil, four, was(nos.Settings{Lossless: lossless(func(l *ethernet.Lossless) { l.ECN.Percent = 20 })}), nil},
		"another DSCP":               {nil, four, was(nos.Settings{Lossless: lossless(func(l *ethernet.Lossless) { l.RoCEDSCP = 33 })}), map[string]string{"dscp_changed": "node[00001-00004]"}},
		"a tenant's node is removed": {acl("aaa"), acl("aa"), eos, map[string]string{"nodes_removed": "node00003"}},
		"adaptive on a new port":     {acl("---"), four, nos.Options{OS: nos.Cumulus, LoadBalancing: nos.Adaptive}, map[string]string{"forwarding_restarts": "spine0001 stops"}},
		"SONiC's AS number": {four, plan(4, bgp.Request{SpineASN: new(uint32(65000))}), nos.Options{OS: nos.SONiC},
			map[string]string{"forwarding_restarts": "config reload", "sessions_reset": "leaf[0001-0002]"}},
	} {
		c.options.Previous = c.before
		warnings := slices.DeleteFunc(renderer(t, c.after, c.options).Findings, func(f finding.Finding) bool { return f.Severity != finding.Warning })
		unwanted := func(f finding.Finding) bool {
			return c.want[f.Code] == "" || !strings.Contains(f.Message, c.want[f.Code])
		}
		if len(warnings) != len(c.want) || slices.ContainsFunc(warnings, unwanted) {
			t.Errorf("%s: got %v", name, warnings)
		}
	}
}

func TestGoldenRetuning(t *testing.T) {
	plan := designtest.Plan(twoTier(1, 1, 2), bgp.Request{})
	tuned := lossless(func(l *ethernet.Lossless) {
		l.RoCEDSCP, l.ECN = 33, ethernet.ECN{MinBytes: 400_000, MaxBytes: 2_000_000, Percent: 20}
	})
	for _, os := range everyOS {
		r := renderer(t, plan, nos.Options{OS: os, MTU: 4200, Lossless: tuned, PreviousSettings: &nos.Settings{}})
		checkFile(t, os, "leaf-retuned"+r.ChangesExtension(), r.Changes(leaf(0)))
		checkFile(t, os, "leaf-retuned-rollback"+r.ChangesExtension(), r.Rollback(leaf(0)))
	}
}

func TestRetuningGivesTheNewConfigAndItsRollbackTheOld(t *testing.T) {
	plan := designtest.Plan(twoTier(2, 1, 4), bgp.Request{})
	for _, os := range everyOS {
		for _, before := range []nos.Settings{{MTU: 4200}, {Lossless: lossless(func(l *ethernet.Lossless) { l.Enabled = new(false) })}} {
			// The model of a CLI with modes does not know the modes of QoS.
			if before.Lossless != nil && (os == nos.EOS || os == nos.NXOS || os == nos.Comware || os == nos.FRR) {
				continue
			}
			if changed := checkChanges(t, plan, plan, nos.Options{OS: os, PreviousSettings: &before}); changed != 2 {
				t.Errorf("%s retunes %d switches from %+v", os, changed, before)
			}
		}
	}
}

func TestAPortThatLeavesIsShut(t *testing.T) {
	whole, lanes := twoTier(2, 1, 8), split(twoTier(2, 1, 4))
	for os, want := range map[nos.OS][2]string{
		nos.Comware: {"1/0/2\n default\ny\n shutdown\n", "1/0/1:2\n shutdown\n"},
		nos.Cumulus: {"swp2 link state down", "swp1s1 link state down"},
		nos.EOS:     {"Ethernet2/1\n   shutdown\n", "Ethernet1/5\n   shutdown\n"},
		nos.FRR:     {"swp2 nomaster down", "swp1s1 nomaster down"},
		nos.Junos:   {"et-0/0/1 disable", "et-0/0/0:1 disable"},
		nos.NXOS:    {"Ethernet1/2\n  shutdown\n", "Ethernet1/1/2\n  shutdown\n"},
		nos.SONiC:   {"admin_status 'down'", "admin_status 'down'"},
	} {
		for i, fabric := range []sizing.Request{whole, lanes} {
			before := designtest.Plan(fabric, bgp.Request{})
			fabric.Nodes = 1
			if changes := renderer(t, designtest.Plan(fabric, bgp.Request{}), nos.Options{OS: os, Previous: before}).Changes(leaf(0)); !strings.Contains(changes, want[i]) {
				t.Errorf("%s lacks %q:\n%s", os, want[i], changes)
			}
		}
	}
}

func TestNXOSNeverDeletesAVRFThatItNeeds(t *testing.T) {
	routing := bgp.Request{Tenants: tenantsOf("ab"), Isolation: bgp.VXLAN}
	before := designtest.Plan(twoTier(2, 1, 4), routing)
	routing.LoopbackPool = "10.200.0.0/16"
	changes := renderer(t, designtest.Plan(twoTier(2, 1, 4), routing), nos.Options{OS: nos.NXOS, Previous: before}).Changes(leaf(0))
	if strings.Contains(changes, "no vrf ") || !strings.Contains(changes, "no rd 10.192.") || !strings.Contains(changes, "  rd 10.200.") {
		t.Error(changes)
	}
}

func TestCumulusPrefersGlobalNextHopsForAdaptiveRouting(t *testing.T) {
	plan := designtest.Plan(twoTier(2, 1, 4), designtest.WithIPv6(bgp.Request{}))
	for balancing, want := range map[nos.LoadBalancing]bool{nos.Adaptive: true, nos.ECMP: false} {
		paths := nvuePaths(renderer(t, plan, nos.Options{OS: nos.Cumulus, LoadBalancing: balancing}).Render(graph.Device{Role: graph.Spine}).Config)
		defined := slices.Contains(paths, "router policy route-map prefer-global rule 10 set ipv6-nexthop-prefer-global on")
		used := slices.Contains(paths, "vrf default router bgp peer-group fabric address-family ipv6-unicast policy inbound route-map prefer-global")
		if defined != want || used != want {
			t.Errorf("%s: defined %v, used %v", balancing, defined, used)
		}
	}
}
