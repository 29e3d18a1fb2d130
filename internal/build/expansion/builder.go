package expansion

import (
	"cmp"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/ports"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// builder is one attempt at an expansion.
type builder struct {
	*layout
	spec *Spec
	// rules and held become those of the result. The layout's Rules and Held stay the base's.
	rules *Rules
	held  ports.Held

	patch    graph.Patch
	newLinks int
	// added has the new switches, and lowers the leaves and spines whose uplinks were counted.
	added  map[graph.Device]*graph.Entry
	lowers map[graph.Device]*lower
	// sets has the ports of the switches that the attempt has touched.
	sets map[graph.Device]*ports.Set
	// highest is the last index of each role in each plane.
	highest map[graph.Device]int

	// movedTo has the new POD of each leaf that add_cores moves, and uneven one that it can't move.
	movedTo map[graph.Device]int
	uneven  graph.Device

	// sealedChip names the first of Sealed whose links the attempt would change.
	sealedChip string

	nodes   nodeMaker
	account tally
}

// plan adds so many of the spec's nodes. An error that fewer nodes might avoid is a *fullError.
func plan(l *layout, spec *Spec, nodes int) (*builder, error) {
	start := newBuilder(l, spec)
	rules := start.rules
	if most := MaxHostLinks / rules.server.NICs / rules.planes; nodes > most {
		return nil, &fullError{"that is the provider's size limit for one expansion", "Add the rest with another fabric_expansion."}
	}
	if rules.server.NICGbps%rules.planes != 0 {
		return nil, finding.Errorf("nic_gbps", "a NIC of %dG does not split evenly over the fabric's %d planes. Change nic_gbps.", rules.server.NICGbps, rules.planes)
	}
	if rules.chassis {
		return start, start.growChassis(nodes)
	}
	nodes -= start.fill(nodes)
	if nodes == 0 && !start.gainsTier() {
		return start, nil
	}
	if l.hasOneTier() {
		return nil, &fullError{l.Wiring.SomeRanges(slices.Collect(l.fabric.Switches())) + " have no more ports for nodes of these rails, speed and leaf model, and no new switch can be joined to one tier",
			"Size it again with fabric_one_tier or fabric_two_tier, which recables it."}
	}
	if err := rules.checkNewSU(); err != nil {
		return nil, err
	}
	return addSUs(l, spec, start.account.filled, nodes)
}

// addSUs tries the largest leaf first. A leaf with fewer uplinks may suit another number of spines.
func addSUs(l *layout, spec *Spec, filled, nodes int) (*builder, error) {
	rules := l.Rules.with(spec)
	gainsTier := spec.AddCores && l.mayGainTier()
	var tried []unit
	var failure error
	for _, spines := range l.spineCounts() {
		u, fits := rules.unitFor(spines)
		if !fits || slices.Contains(tried, u) && !gainsTier {
			continue
		}
		tried = append(tried, u)
		b := newBuilder(l, spec)
		b.fill(filled)
		failure = b.addSUs(u, nodes, spines)
		if failure == nil {
			return b, cmp.Or(b.checkSize(), b.checkSealed())
		}
	}
	if failure == nil {
		failure = finding.Errorf("leaf_model", "the %s is too small: beside one node it has no ports for the uplinks that keep the fabric's ratio and reach all %s of a POD evenly. Choose a leaf with more ports.",
			rules.leaf.Describe(), prose.Count(l.mostSpines(), "spine"))
	}
	return nil, failure
}

func (l *layout) mostSpines() int {
	most := 1
	for _, p := range l.planes[0].pods {
		if p.number >= l.Rules.firstOpenPod {
			most = max(most, len(p.spines))
		}
	}
	return most
}

// spineCounts lists the spines that a POD could have for the new leaves, today's first.
func (l *layout) spineCounts() []int {
	today := l.mostSpines()
	if l.Rules.spinesGrow {
		return append([]int{today}, slices.DeleteFunc(sizing.Divisors(l.Rules.unit.uplinks), func(n int) bool { return n <= today })...)
	}
	fewer := sizing.Divisors(today)
	slices.Reverse(fewer)
	return fewer
}

func newBuilder(l *layout, spec *Spec) *builder {
	b := &builder{
		layout: l, spec: spec, rules: l.Rules.with(spec), held: l.Held.Clone(),
		added: map[graph.Device]*graph.Entry{}, lowers: map[graph.Device]*lower{}, sets: map[graph.Device]*ports.Set{}, movedTo: map[graph.Device]int{},
	}
	b.nodes = newNodeMaker(l, b.rules)
	b.nodes.next = max(b.nodes.next, min(spec.FirstNode, sizing.MaxNodes))
	if spec.OwnSUs {
		b.rules.firstOpenSU = l.nextSU
	}
	return b
}

func (b *builder) checkSize() error {
	links := b.fabric.LinkCount() + b.newLinks
	if b.fabric.SwitchCount()+len(b.added) > sizing.MaxSwitches || links > sizing.MaxLinks || b.nodes.next > sizing.MaxNodes {
		return &fullError{"that is the provider's size limit for a fabric", "Split the cluster into several fabrics."}
	}
	return nil
}

func (b *builder) addLink(link *graph.Link) {
	b.touch(link.A.Device, link.B.Device)
	b.newLinks++
	if !b.searching {
		b.patch.Plugged = append(b.patch.Plugged, *link)
	}
}

// touch notes switches that a cable is plugged into or taken from.
func (b *builder) touch(switches ...graph.Device) {
	for _, d := range switches {
		if b.sealedChip == "" && slices.Contains(b.Sealed, d) {
			b.sealedChip = b.Wiring.Name(d)
		}
	}
}

func (b *builder) checkSealed() error {
	if b.sealedChip == "" {
		return nil
	}
	return &fullError{"more would change the links of " + b.sealedChip + ", which are inside a director's chassis",
		"Fit more line cards and discover the fabric again, or size a new one."}
}

// portsOf is the ports of a switch as the attempt has left them.
func (b *builder) portsOf(d graph.Device) *ports.Set {
	if b.sets[d] == nil {
		b.sets[d] = b.usablePorts(d).Clone()
	}
	return b.sets[d]
}

func (b *builder) position(d graph.Device) graph.Position {
	if entry := b.added[d]; entry != nil {
		return entry.Position
	}
	position := b.fabric.Position(d)
	if pod, moved := b.movedTo[d]; moved {
		position.Pod = pod
	}
	return position
}

func (b *builder) model(d graph.Device) *catalog.Switch {
	if entry := b.added[d]; entry != nil {
		return entry.Hardware.Switch
	}
	return b.fabric.Model(d)
}

// lastIndex is the highest index that a role has in a plane, or -1.
func (b *builder) lastIndex(role graph.Role, plane int) int {
	if b.highest == nil {
		b.highest = map[graph.Device]int{}
		for d := range b.fabric.Switches() {
			b.highest[graph.Device{Role: d.Role, Plane: d.Plane}] = d.Index
		}
	}
	if index, found := b.highest[graph.Device{Role: role, Plane: plane}]; found {
		return index
	}
	return -1
}

// addSwitch gives a new switch the index of d if that is free, and else the next of its role.
func (b *builder) addSwitch(d graph.Device, position graph.Position, model *catalog.Switch) graph.Device {
	last := b.lastIndex(d.Role, d.Plane)
	if d.Index < 0 || b.added[d] != nil || b.fabric.Has(d) {
		d.Index = last + 1
	}
	b.highest[graph.Device{Role: d.Role, Plane: d.Plane}] = max(last, d.Index)
	b.added[d], b.sets[d] = &graph.Entry{Device: d, Position: position, Hardware: graph.Hardware{Switch: model}}, ports.Empty(model)
	return d
}
