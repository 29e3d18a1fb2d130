// Package bgp plans EBGP for one network: AS numbers, addresses, peers and
// tenants. Each follows from a switch's position and the revision that added it, or
// from a pin, so no later change renumbers it.
//
// People have configured switches from these functions: what they yield for a
// given handle never changes.
package bgp

import (
	"cmp"

	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// Request is a routing plan as its user declared it. Nil and empty mean left out.
type Request struct {
	LeafASNBase, SpineASN, CoreASN *uint32
	CoreASNPerGroup, SharedLeafASN bool
	// LeafASN is the one AS number of all leaves, in place of LeafASNBase + 1.
	LeafASN *uint32

	LinkPool, LoopbackPool, HostPool string
	// Unnumbered runs the sessions over link-local addresses.
	Unnumbered bool

	// The numbers that a fabric already has, by switch name or by port.
	PinnedASNs                     map[string]uint32
	PinnedRouterIDs, PinnedLinkIPs map[string]string
	// Renumber lets configs replace the numbers of a discovered fabric that are not pinned.
	Renumber bool

	// Tenants maps a tenant to the names of its nodes.
	Tenants   map[string][]string
	Isolation Isolation
}

// Options is a request with its defaults filled in. It is stored in routing
// handles, so add optional fields only.
type Options struct {
	LeafASNBase     uint32 `json:"leaf_asn_base"`
	SpineASN        uint32 `json:"spine_asn"`
	CoreASN         uint32 `json:"core_asn"`
	CoreASNPerGroup bool   `json:"core_asn_per_group,omitempty"`
	SharedLeafASN   bool   `json:"shared_leaf_asn,omitempty"`

	LinkPool     string `json:"link_pool"`
	LoopbackPool string `json:"loopback_pool"`
	HostPool     string `json:"host_pool"`
	Unnumbered   bool   `json:"unnumbered,omitempty"`

	PinnedASNs      map[string]uint32 `json:"pinned_asns,omitempty"`
	PinnedRouterIDs map[string]string `json:"pinned_router_ids,omitempty"`
	PinnedLinkIPs   map[string]string `json:"pinned_link_ips,omitempty"`
	Renumber        bool              `json:"renumber,omitempty"`

	Tenants   map[string][]string `json:"tenants,omitempty"`
	Isolation Isolation           `json:"tenant_isolation,omitempty"`
	// Vacated is no argument: see KeepVacated.
	Vacated []VacatedPort `json:"vacated,omitempty"`
}

// Defaults gives each network its own blocks of the private 4-byte AS numbers
// and of 10.0.0.0/8. The compute pools hold 512K GPUs on 128 ports in 4 planes.
func Defaults(network graph.Network) Options {
	pools := [...][3]string{
		graph.Compute:   {"10.0.0.0/9", "10.192.0.0/14", "10.128.0.0/10"},
		graph.Storage:   {"10.208.0.0/12", "10.196.0.0/16", "10.224.0.0/13"},
		graph.InBand:    {"10.232.0.0/13", "10.197.0.0/16", "10.240.0.0/13"},
		graph.OutOfBand: {"10.200.0.0/13", "10.198.0.0/16", "10.248.0.0/13"},
	}[network]
	block := firstPrivate4ByteASN + 10_000_000*uint32(network)
	return Options{
		LeafASNBase: block + 1_000_000, SpineASN: block + 2_000_001, CoreASN: block + 3_000_001,
		LinkPool: pools[0], LoopbackPool: pools[1], HostPool: pools[2],
	}
}

func (r *Request) resolve(network graph.Network) Options {
	defaults := Defaults(network)
	o := Options{
		LeafASNBase: *cmp.Or(r.LeafASNBase, &defaults.LeafASNBase),
		SpineASN:    *cmp.Or(r.SpineASN, &defaults.SpineASN),
		CoreASN:     *cmp.Or(r.CoreASN, &defaults.CoreASN),

		CoreASNPerGroup: r.CoreASNPerGroup, SharedLeafASN: r.SharedLeafASN,

		LinkPool:     cmp.Or(r.LinkPool, defaults.LinkPool),
		LoopbackPool: cmp.Or(r.LoopbackPool, defaults.LoopbackPool),
		HostPool:     cmp.Or(r.HostPool, defaults.HostPool),
		Unnumbered:   r.Unnumbered,

		PinnedASNs: r.PinnedASNs, PinnedRouterIDs: r.PinnedRouterIDs, PinnedLinkIPs: r.PinnedLinkIPs, Renumber: r.Renumber,

		Tenants: r.Tenants, Isolation: r.Isolation,
	}
	if r.LeafASN != nil {
		o.SharedLeafASN, o.LeafASNBase = true, *r.LeafASN-1
	}
	if len(o.Tenants) > 0 {
		o.Isolation = cmp.Or(o.Isolation, ACL)
	}
	return o
}
