package comware

import (
	"strings"

	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/stanza"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/view"
)

func filters(root stanza.Stanza, s *view.Switch) {
	for _, f := range s.Filters {
		acl := root.Block("%v advanced name %v", s.ByFamily("acl", "acl ipv6"), f.Name).Guard().Restate()
		for _, r := range f.Rules {
			switch rule := acl.Line("rule %v", r.ID); {
			case r.To.Bits() == 0:
				rule.Is("%v %v", r.Action(), s.ByFamily("ip", "ipv6"))
			case s.IPv6():
				rule.Is("%v ipv6 destination %v", r.Action(), r.To)
			default:
				rule.Is("%v ip destination %v %v", r.Action(), r.To.Addr(), wildcard(r.To))
			}
		}
	}
	if s.BlocksIPv6() {
		root.Block("acl ipv6 advanced name no-ipv6").Guard().Restate().Set("rule 0", "deny ipv6")
	}
}

func filterCommand(s *view.Switch) string { return s.ByFamily("packet-filter", "packet-filter ipv6") }

func bind(port stanza.Stanza, command, name string) {
	port.Line(command).Is("name %v inbound", name).Guard().Restate().Undo("undo %v name %v inbound", command, name)
}

// rebind follows the command that binds a filter to a port that had one. H3C's
// reference allows a port one, and does not say that a second replaces it. So
// the first is unbound, also by the name that it has in configs with no digests,
// and the second is bound again.
func rebind(t *stanza.Text, command string, before *view.Switch, old *view.Filter) {
	for _, name := range []string{old.Name, old.Stem} {
		if !strings.Contains(command, " "+name+" ") {
			t.Line(" undo %v name %v inbound", filterCommand(before), name)
		}
	}
	t.Line(" %v", command)
}

func vrfs(root stanza.Stanza, s *view.Switch) {
	if !s.VTEP {
		return
	}
	root.Line("l2vpn enable")
	root.Remark("#\n")
	// Sessions run on link addresses, which no other leaf can reach: tunnels
	// must end on the loopback.
	root.Block("route-policy vtep permit node 10").Undo("undo route-policy vtep").Set("apply ip-address next-hop", s.Loopback)
	for _, v := range s.VRFs {
		instance := root.Block("ip vpn-instance %v", v.Name).Variant(v.RD).Restate()
		instance.Set("route-distinguisher", v.RD)
		instance.Set("description", v.Description)
		family := instance.Block("address-family evpn")
		for _, target := range v.Import {
			family.Line("vpn-target %v import-extcommunity", target)
		}
		for _, target := range v.Export {
			family.Line("vpn-target %v export-extcommunity", target)
		}
		vsi := root.Block("interface Vsi-interface%v", v.Index).Variant(v.Name + v.RD).Restate()
		vsi.Line("ip binding vpn-instance %v", v.Name)
		vsi.Set("l3-vni", v.VNI)
	}
	// Comware sends to a VNI only through an interface that has it.
	for _, v := range s.RemoteVRFs {
		vsi := root.Block("interface Vsi-interface%v", v.Index).Variant(v.Name).Restate()
		vsi.Set("description", v.Description)
		vsi.Set("l3-vni", v.VNI)
	}
}
