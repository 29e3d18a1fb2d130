package expansion

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
)

// MaxHostLinks is the most host links that one expansion adds. Unlike those of
// a base, they are all held in memory.
const MaxHostLinks = 1 << 18

// Spec is what an expansion adds. It is stored in design handles, so add
// optional fields only. Hardware that is nil is that last installed.
type Spec struct {
	Nodes     int      `json:"nodes"`
	NodeNames []string `json:"node_names,omitempty"`
	// Names is patterns by role, which package design applies to the result.
	Names map[string]string `json:"names,omitempty"`
	// Rack goes with Server, and makes the nodes the trays of whole rack-scale systems.
	Server *catalog.Server `json:"server,omitempty"`
	Rack   *catalog.Rack   `json:"rack,omitempty"`
	Leaf   *catalog.Switch `json:"leaf,omitempty"`
	Spine  *catalog.Switch `json:"spine,omitempty"`
	Core   *catalog.Switch `json:"core,omitempty"`
	// HostPortGbps goes with Server or Leaf, and is as in sizing.Spec.
	HostPortGbps int `json:"host_port_gbps,omitempty"`
	// OwnSUs closes the SUs in place: as asked, or since their cages cannot also serve the lanes of Server.
	OwnSUs bool `json:"own_sus,omitempty"`
	// FirstNode is the least index that a new node gets.
	FirstNode int `json:"first_node,omitempty"`
	// AddCores turns two tiers into three. It does nothing to three.
	AddCores bool `json:"add_cores,omitempty"`
}

// Request is an expansion as its user declared it. Zero means left out.
type Request struct {
	Nodes, GPUs, Racks int
	NodeNames          []string
	Names              map[string]string

	NodeModel, RackModel              string
	GPUsPerNode, NICsPerNode, NICGbps int

	LeafModel, SpineModel, CoreModel string
	LeafPorts                        int
	AddCores, NewSUs                 bool
}

// Resolve looks up the models, and fills in from the hardware in place.
func (r *Request) Resolve(models *catalog.Catalog, rules *Rules) (*Spec, error) {
	spec := &Spec{NodeNames: r.NodeNames, Names: r.Names, AddCores: r.AddCores}
	if err := r.resolveServer(models, rules, spec); err != nil {
		return nil, err
	}
	next := rules.with(spec)
	generic := catalog.Switch{Transport: rules.leaf.Transport, PortGbps: max(rules.leaf.PortGbps, next.server.NICGbps/rules.planes)}
	var err error
	if spec.Leaf, err = sizing.ChooseSwitch(models, "leaf", r.LeafModel, r.LeafPorts, 2, generic); err != nil {
		return nil, err
	}
	if spec.Spine, err = sizing.ChooseSwitch(models, "spine", r.SpineModel, 0, 0, generic); err != nil {
		return nil, err
	}
	if spec.Core, err = sizing.ChooseSwitch(models, "core", r.CoreModel, 0, 0, generic); err != nil {
		return nil, err
	}
	if err := spec.matchLanes(rules); err != nil {
		return nil, err
	}
	if r.NewSUs && (rules.chassis || rules.oneTier) {
		return nil, finding.Errorf("new_sus", "a fabric of one tier or a DDC has no further SUs. Remove this.")
	}
	spec.OwnSUs = spec.OwnSUs || r.NewSUs
	size := sizing.Spec{Server: *next.server, Rack: next.rack}
	if spec.Nodes, err = size.NodesOf("", r.Nodes, r.GPUs, r.Racks); err == nil && spec.Nodes == 0 {
		err = finding.Errorf("nodes", "the expansion has no size. Set exactly one of nodes, gpus and racks: how many to add.")
	}
	return spec, err
}

func (r *Request) resolveServer(models *catalog.Catalog, rules *Rules, spec *Spec) error {
	if r.NodeModel+r.RackModel == "" && r.GPUsPerNode+r.NICsPerNode+r.NICGbps == 0 {
		return nil
	}
	server, rack, argument, model := *rules.server, rules.rack, "node_model", r.NodeModel
	switch {
	case r.RackModel != "" && r.NodeModel != "":
		return finding.Errorf("node_model", "rack_model already gives the nodes, which are its trays. Set only one of rack_model and node_model.")
	case r.RackModel != "":
		found, err := models.Rack(r.RackModel)
		if err != nil {
			return finding.Errorf("rack_model", "%v", err)
		}
		rack, argument, model = &found, "rack_model", found.Tray
	case r.NodeModel != "":
		rack = nil
	}
	if model != "" {
		var err error
		if server, err = models.Server(model); err != nil {
			return finding.Errorf(argument, "%v", err)
		}
	}
	nics := server.NICs
	if server.Model == "" && server.NICs == server.GPUs {
		// As in sizing, a generic server has a NIC for each GPU.
		nics = cmp.Or(r.GPUsPerNode, nics)
	}
	server.GPUs, server.NICGbps = cmp.Or(r.GPUsPerNode, server.GPUs), cmp.Or(r.NICGbps, server.NICGbps)
	server.SetNICs(cmp.Or(r.NICsPerNode, nics))
	server.Unconfirmed = slices.DeleteFunc(slices.Clone(server.Unconfirmed), func(field string) bool {
		return field == "nic_gbps" && r.NICGbps != 0 || field == "nics" && r.NICsPerNode != 0
	})
	spec.Server, spec.Rack = &server, rack
	return checkServer(&server)
}

// Blame moves an error to the argument that the user wrote.
func (r *Request) Blame(err error) error {
	refusal, isRefusal := errors.AsType[*finding.Error](err)
	if !isRefusal {
		return err
	}
	for _, swap := range []struct {
		from, to string
		when     bool
	}{
		{"nodes", "gpus", r.GPUs != 0}, {"nodes", "racks", r.Racks != 0}, {"leaf_model", "leaf_ports", r.LeafPorts != 0},
		{"nic_gbps", "rack_model", r.NICGbps == 0 && r.RackModel != ""}, {"nic_gbps", "node_model", r.NICGbps == 0 && r.NodeModel != ""},
		{"nic_gbps", "leaf_model", r.NICGbps == 0 && r.LeafModel != ""},
	} {
		if swap.when && refusal.Argument == swap.from {
			refusal.Argument = swap.to
		}
	}
	return refusal
}

func checkServer(server *catalog.Server) error {
	for _, limit := range []struct {
		argument    string
		value, most int
	}{{"gpus_per_node", server.GPUs, sizing.MaxRails}, {"nics_per_node", server.NICs, sizing.MaxRails}, {"nic_gbps", server.NICGbps, sizing.MaxGbps}} {
		if limit.value > limit.most {
			return finding.Errorf(limit.argument, "this is past the provider's size limit: use at most %d.", limit.most)
		}
	}
	return server.Validate()
}

// validate makes the arithmetic safe, whether the spec came from arguments or from a handle.
func (s *Spec) validate(rules *Rules) error {
	var errs []error
	if s.Server != nil {
		errs = append(errs, checkServer(s.Server))
	}
	if s.Rack != nil {
		errs = append(errs, s.Rack.Validate())
	}
	for i, model := range []*catalog.Switch{s.Leaf, s.Spine, s.Core} {
		if model == nil {
			continue
		}
		if errs = append(errs, model.Validate()); model.Transport != rules.leaf.Transport {
			return finding.Errorf([]string{"leaf_model", "spine_model", "core_model"}[i], "%s has transport %q, and the fabric has %q. Choose a model of the fabric's transport.",
				model.Describe(), model.Transport, rules.leaf.Transport)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	next := rules.with(s)
	switch most, trays := MaxHostLinks/next.server.NICs/next.planes, next.trays(); {
	case s.Nodes < 1:
		return finding.Errorf("nodes", "%d is too small: add at least 1.", s.Nodes)
	case s.Nodes%trays != 0 && s.Nodes <= most:
		return finding.Errorf("nodes", "the %s comes in racks of %d nodes, and %d is no multiple of that. Set racks, or set node_model for loose trays.", next.rack.Model, trays, s.Nodes)
	case s.NodeNames != nil && len(s.NodeNames) != s.Nodes:
		return finding.Errorf("node_names", "the list has %s for %s. Give one name for each new node, in order.", prose.Count(len(s.NodeNames), "name"), prose.Count(s.Nodes, "new node"))
	}
	return nil
}
