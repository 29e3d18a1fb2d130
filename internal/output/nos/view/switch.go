// Package view describes one switch in terms that no operating system owns.
// Each OS package turns a Switch into stanzas, and decides nothing else.
package view

import (
	"fmt"
	"net/netip"

	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/ethernet"
)

// HostVLAN holds the hosts of a leaf that has one subnet. It is not VLAN 1, so
// that a port outside the plan stays outside the subnet.
const HostVLAN = 100

// Switch is all that a config says. Its texts are safe to write unescaped.
type Switch struct {
	Name  string
	Model *catalog.Switch
	Style catalog.PortStyle
	// Release is the user's os_release, or empty.
	Release string
	// Tier is 1 for a leaf, 2 for a spine and 3 for a core.
	Tier int
	MTU  int

	// Ports are in front-panel order.
	Ports     []Port
	Breakouts []Breakout
	// Shut names the lanes of Breakouts that have no cable and, with tenants, the
	// ports of retired nodes. ShutCages are those of them that are not lanes.
	Shut, ShutCages []string

	ASN uint32
	// RouterID is IPv4. Loopback is of the same family as all other addresses.
	RouterID, Loopback netip.Addr
	// Networks are the prefixes that the switch advertises outside any VRF.
	Networks []netip.Prefix
	// Blocks are those of Networks that sum up routed host ports. No interface
	// has them, so they need discard routes.
	Blocks []netip.Prefix
	// Gateway is the leaf's address in HostVLAN, if it has one subnet.
	Gateway netip.Prefix
	// Unnumbered is set if sessions run on link-local addresses.
	Unnumbered bool
	// Paths is the width of ECMP: EqualPaths, if the OS can balance over so many.
	Paths, EqualPaths int
	Adaptive          bool
	ASPathRelax       bool
	// Where leaves share an AS, they have AllowASLoop, and spines PeersShareAS.
	AllowASLoop, PeersShareAS bool

	// Lossless is nil on a lossy network.
	Lossless *ethernet.RoCE
	// Measured is set if the ports' Metres come from the racks, and are not assumed.
	Measured bool

	// Tenants is set on every switch of a fabric that has them, and Isolates on
	// those with hosts or retired nodes, whose changes restate all that keeps tenants apart.
	Tenants, Isolates bool
	// Filters are those that Ports refer to.
	Filters []*Filter
	// EVPN is set on every switch of a VXLAN fabric, and VTEP on its leaves.
	EVPN, VTEP bool
	VRFs       []*VRF
	// RemoteVRFs have no port here, but exchange routes with VRFs that do.
	RemoteVRFs []*VRF
}

// IPv6 reports whether the switch's addresses are.
func (s *Switch) IPv6() bool { return s.Loopback.Is6() }

// ByFamily picks the word for the family of the switch's addresses.
func (s *Switch) ByFamily(ipv4, ipv6 string) string {
	if s.IPv6() {
		return ipv6
	}
	return ipv4
}

// Family is "ipv4" or "ipv6".
func (s *Switch) Family() string { return s.ByFamily("ipv4", "ipv6") }

// LoopbackPrefix is Loopback as a /32 or /128.
func (s *Switch) LoopbackPrefix() netip.Prefix {
	return netip.PrefixFrom(s.Loopback, s.Loopback.BitLen())
}

// Sessions yields the ports that have a BGP session.
func (s *Switch) Sessions(yield func(*Port) bool) {
	for i := range s.Ports {
		if p := &s.Ports[i]; p.PeerASN != 0 && !yield(p) {
			return
		}
	}
}

// SessionCount is the number of ports that Sessions yields.
func (s *Switch) SessionCount() (count int) {
	for range s.Sessions {
		count++
	}
	return count
}

// PortsByName finds the switch's Ports.
func (s *Switch) PortsByName() map[string]*Port {
	ports := make(map[string]*Port, len(s.Ports))
	for i := range s.Ports {
		ports[s.Ports[i].Name] = &s.Ports[i]
	}
	return ports
}

// Mode sums up what no switch changes in place on a port.
func (s *Switch) Mode(p *Port) string {
	kind := "routed"
	switch {
	case p.Bridged:
		kind = "bridged"
	case p.Unnumbered():
		kind = "unnumbered"
	case p.VRF != nil:
		kind = p.VRF.Name + " " + p.VRF.RD
	}
	return fmt.Sprintf("%d %d %s %s", p.Gbps, p.Serdes, s.Family(), kind)
}

// Port is one cabled port, or lane of a split port.
type Port struct {
	Name string
	// Far is the device at the far end, which Description names.
	Far         graph.Device
	Description string
	Gbps        int
	// Serdes is the electrical lanes of a lane of a split port, and else 0.
	Serdes int
	// Metres is at least the length of its cable: 5, 40, or a multiple of 100.
	Metres int
	MTU    int
	// Bridged ports are in HostVLAN. They and unnumbered ones have no Address.
	Bridged bool
	Address netip.Prefix

	// These are set on a port that has a BGP session. Peer is the neighbour's
	// address or, if unnumbered, the port's Name. PeerLoopback is for EVPN only.
	Peer         string
	PeerASN      uint32
	PeerLoopback netip.Addr

	Filter *Filter
	VRF    *VRF
	// Rebinds is set if the port must leave any VRF that it is in before it joins its own.
	Rebinds bool

	// Mode is Switch.Mode of the port, and SessionMode adds the
	// peer's AS. They serve as variants of stanzas, and are set only for a ConfigChange.
	Mode, SessionMode string
}

// Unnumbered reports whether the port has a session and no address.
func (p *Port) Unnumbered() bool { return p.PeerASN != 0 && !p.Address.IsValid() }

// Breakout is a port that is split, whole, however many lanes are cabled.
type Breakout struct {
	// Port is its name before the split, and Number counts from 1.
	Port          string
	Number, Lanes int
	// Gbps is the speed of one lane, and Serdes its electrical lanes.
	Gbps, Serdes int
}

// LaneNames names every lane of a split port, cabled or not.
func (s *Switch) LaneNames(b Breakout) []string {
	names := make([]string, b.Lanes)
	for lane := range names {
		names[lane] = s.Model.PortNameIn(s.Style, catalog.Port{Number: b.Number - 1, Lane: lane, Lanes: b.Lanes})
	}
	return names
}
