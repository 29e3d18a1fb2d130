package design

import (
	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/expansion"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/site"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// Expand is the design with more nodes.
func (d *Design) Expand(request *expansion.Request, models *catalog.Catalog) (*Design, error) {
	if err := d.RefuseStage("base"); err != nil {
		return nil, err
	}
	if d.Fabric(graph.Compute) == nil {
		return nil, finding.Errorf("base", "this is the design of the %s network alone, which grows with its site. Pass the design of fabric_site, and use this block's networks.",
			d.Fabrics[0].Network.Title())
	}
	base, err := d.expansionBase()
	if err != nil {
		return nil, err
	}
	spec, err := request.Resolve(models, base.Rules)
	if err != nil {
		return nil, request.Blame(err)
	}
	// With the numbers that growth would give them, the nodes get the places that a site keeps for their SU.
	if request.NewSUs && !d.Discovered() {
		spec.FirstNode = d.compute.SlotsFor(d.compute.Spec.Nodes) - d.compute.Units.UFMSlots
	}
	expanded, err := d.with(Change{Expansion: spec})
	if err != nil {
		return nil, request.Blame(err)
	}
	if refusal := expanded.refuseLooseSU(); refusal != nil {
		return nil, request.Blame(blameChange("nodes", refusal))
	}
	return expanded, nil
}

func (d *Design) expansionBase() (expansion.Base, error) {
	base := expansion.Base{Wiring: d.Wiring, Held: d.held, Rules: d.rules, Prefix: d.Prefix(), Sealed: d.sealedChips()}
	switch {
	case base.Rules != nil:
	case d.Discovered():
		return expansion.Infer(base)
	default:
		base.Rules = expansion.RulesOf(d.compute)
	}
	return base, nil
}

// sealedChips are found in the base, as a change may have renamed them.
func (d *Design) sealedChips() (chips []graph.Device) {
	if !d.Discovered() {
		return nil
	}
	base := d.Revisions()[0].Graph
	for _, name := range d.inputs.Discovered.Sealed {
		if chip, found := base.Find(name); found {
			chips = append(chips, chip)
		}
	}
	return chips
}

// applyExpansion changes d, which is a copy.
func (d *Design) applyExpansion(spec *expansion.Spec) (Revision, error) {
	base, err := d.expansionBase()
	if err != nil {
		return Revision{}, err
	}
	result, err := expansion.Apply(base, spec)
	if err != nil {
		return Revision{}, err
	}
	d.Wiring, d.held, d.rules = result.Wiring, result.Held, result.Rules
	revision := Revision{Expansion: result.Account, compute: &Change{Expansion: spec}}
	for _, entry := range result.Added {
		if entry.Device.Role.IsSwitch() {
			revision.Added = append(revision.Added, entry.Device)
		} else {
			revision.Nodes = append(revision.Nodes, entry.Device)
		}
	}
	err = d.changeSite("nodes", site.DeviceChange{Added: result.Added, Rack: result.Rules.Rack()}, &revision)
	return revision, err
}
