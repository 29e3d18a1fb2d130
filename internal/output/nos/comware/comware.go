// Package comware writes configs for H3C Comware, in the form of a saved
// configuration.
package comware

import (
	"encoding/binary"
	"net/netip"
	"strings"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/stanza"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/view"
)

// System describes Comware.
var System = view.System{
	Name: "comware", Title: "Comware", Extension: ".cfg", Style: catalog.StyleComware,
	ACL: true, VXLAN: true, KeepsVRF: true, Headroom: true,
	Build: build, Layout: layout(), Judge: judge,
	ChangesExtension: ".cfg", Changes: changes, Drain: drain, NoDrain: true,
}

// layout puts a # after each view, and before each view within one.
func layout() stanza.Layout {
	l := stanza.Commands(" ")
	l[0].Lead, l[0].Close = " ", "#\n"
	l[1].Head, l[2].Head = " #\n ", "  #\n  "
	return l
}

// defaultPaths is the default of max-ecmp-num on some of H3C's switches.
const defaultPaths = 8

func judge(s *view.Switch, findings *finding.List) {
	if s.Paths > defaultPaths {
		findings.Notef("check_ecmp_limit", "These configs balance over up to %d paths, and some Comware switches allow %d until told otherwise. "+
			"If `display max-ecmp-num` shows fewer than %[1]d, raise it with `max-ecmp-num` and reboot before loading.",
			s.Paths, defaultPaths)
	}
	if s.Lossless != nil {
		findings.Notef("check_pfc_headroom", "Each port's PFC headroom is calculated from its speed, MTU and cable. It is not H3C's figure: use theirs if they give one for your model. "+
			"All ports draw it from one pool, which these configs leave at its default. If `display packet-drop` shows input drops under load, raise that with `priority-flow-control poolID 0 headroom`.")
	}
}

func build(root stanza.Stanza, s *view.Switch) {
	root.Remark("#\n")
	root.Set("sysname", s.Name)
	root.Remark("#\n")
	root.Line("lldp global enable")
	root.Remark("#\n")
	for _, b := range s.Breakouts {
		first := s.LaneNames(b)[0]
		root.Block("interface %v", b.Port).
			Undo("interface %v\n using %v\n quit", first, portType(b.Port)).Variant(first).
			Set("using", portType(first))
	}
	if s.Lossless != nil {
		lossless(root, s.Lossless)
	}
	filters(root, s)
	vrfs(root, s)

	address(root.Block("interface LoopBack0"), s.LoopbackPrefix())
	if s.Gateway.IsValid() {
		root.Block("vlan %v", view.HostVLAN)
		gateway := root.Block("interface Vlan-interface%v", view.HostVLAN)
		gateway.Set("mtu", s.MTU)
		address(gateway, s.Gateway)
	}
	for i := range s.Ports {
		port(root, s, &s.Ports[i])
	}
	for _, name := range s.Shut {
		s.Isolation(portBlock(root, name).Line("shutdown"))
	}
	for _, block := range s.Blocks {
		root.Line("%v route-static %v %v NULL0", s.ByFamily("ip", "ipv6"), block.Addr(), block.Bits())
		root.Remark("#\n")
	}
	bgp(root, s)
	root.Remark("return\n")
}

// portType is what follows `using` to make ports of the same type as this one.
func portType(port string) string {
	kind, _, _ := strings.Cut(strings.ToLower(port), "1/0/")
	if kind == "ten-gigabitethernet" {
		return "tengige"
	}
	return kind
}

// portBlock shuts a port that it removes, which would otherwise be live in VLAN 1.
func portBlock(root stanza.Stanza, name string) stanza.Stanza {
	return root.Block("interface %v", name).Undo("interface %v\n default\n shutdown\n quit", name)
}

func port(root stanza.Stanza, s *view.Switch, p *view.Port) {
	port := portBlock(root, p.Name).Variant(p.Mode)
	if p.Bridged {
		port.Line("port link-mode bridge").Guard()
		port.Set("description", p.Description)
		port.Set("port access vlan", view.HostVLAN)
		port.Line("stp edged-port")
	} else {
		port.Line("port link-mode route").Guard()
		port.Set("description", p.Description)
		port.Set("mtu", p.MTU)
	}
	if p.Rebinds {
		port.Line("undo ip binding vpn-instance").Restate().Keep()
	}
	// The address comes last: a VRF clears it, and with it the port routes.
	if p.VRF != nil {
		port.Line("ip binding vpn-instance %v", p.VRF.Name).Restate()
	}
	if p.Filter != nil {
		bind(port, filterCommand(s), p.Filter.Name)
		if p.Bridged {
			bind(port, "packet-filter ipv6", "no-ipv6")
		}
	}
	if p.VRF != nil {
		address(port, p.Address).Restate()
	} else if !p.Bridged {
		address(port, p.Address)
	}
	if s.Lossless != nil {
		queues(port, s.Lossless)
		buffers(port, s.Lossless, p)
	}
	port.Line("undo shutdown")
}

func address(port stanza.Stanza, p netip.Prefix) stanza.Stanza {
	if p.Addr().Is6() {
		return port.Line("ipv6 address %v", p)
	}
	return port.Line("ip address %v %v", p.Addr(), mask(p))
}

func mask(p netip.Prefix) netip.Addr     { return dotted(^(^uint32(0) >> p.Bits())) }
func wildcard(p netip.Prefix) netip.Addr { return dotted(^uint32(0) >> p.Bits()) }

func dotted(bits uint32) netip.Addr {
	var b [4]byte
	binary.BigEndian.PutUint32(b[:], bits)
	return netip.AddrFrom4(b)
}
