package design

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/site"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// WithNamedSite is WithSite and WithSiteNames, with some devices placed at a
// "rack:unit". Those are known by the names that they have with or without the patterns.
// It refuses a floor on which later rows could move an SU.
func (d *Design) WithNamedSite(request site.Request, patterns, placed map[string]string, models *catalog.Catalog) (*Design, error) {
	whole, err := d.withPlaced(request, patterns, placed, models)
	if err != nil {
		return nil, err
	}
	if refusal := whole.refuseLooseSU(); refusal != nil {
		refusal.Message += " If the hall has no more, hold the SU there by adding " + whole.HoldingEntry() + " to placed. Later nodes then need a fabric_expansion with new_sus = true."
		return nil, refusal
	}
	return whole, nil
}

// HoldingEntry is the entry of placed that keeps a site's last SU in its hall,
// whatever rows are added. It is empty if none is needed.
func (d *Design) HoldingEntry() string {
	su := d.Site.LooseSU()
	if su == nil {
		return ""
	}
	at, _ := d.Site.Place(su.Leaf)
	// A site's pattern may name the leaf after the place that is to be held.
	if inputs := d.inputs; inputs.SiteNames != nil {
		inputs.Changes, inputs.SiteNames, inputs.Network = inputs.Changes[:inputs.SiteNames.After], nil, ""
		if plain, err := New(inputs); err == nil {
			d = plain
		}
	}
	return fmt.Sprintf("%q = \"%s:%d\"", d.nameInSite(su.Leaf), at.Rack, at.Unit)
}

// refuseLooseSU passes a floor that names no halls, since its later rows are in the same one.
func (d *Design) refuseLooseSU() *finding.Error {
	if d.Site == nil {
		return nil
	}
	su := d.Site.LooseSU()
	if su == nil || su.Hall == "" {
		return nil
	}
	return &finding.Error{Argument: "floor_csv", Message: fmt.Sprintf("the table ends within the last SU, so racks that you add later in another hall would move that SU there. "+
		"Add %s in hall %s, to stay empty until the SU is filled.", prose.Count(su.Lacks, "compute rack"), su.Hall)}
}

func (d *Design) withPlaced(request site.Request, patterns, placed map[string]string, models *catalog.Catalog) (*Design, error) {
	build := func() (*Design, error) {
		whole, err := d.WithSite(&request, models)
		if err != nil {
			return nil, err
		}
		return whole.WithSiteNames(patterns)
	}
	if len(placed) == 0 || d.Discovered() || d.Site != nil {
		return build()
	}
	// unplaced has the patterns' names. It is nil if there are none, or if the site works only with placed.
	var unplaced *Design
	var unplacedErr error
	if len(patterns) > 0 {
		unplaced, unplacedErr = build()
	}
	byPattern := map[string]graph.Device{}
	for _, name := range slices.Sorted(maps.Keys(placed)) {
		entry := site.PlacedRequest{Name: name, At: roomPlace(unplaced, placed[name])}
		found := false
		if unplaced != nil {
			entry.Device, found = unplaced.Find(name)
		}
		own, known := d.findInSite(name)
		switch {
		case known && (!found || own == entry.Device):
			entry.Device = own
		case found:
			byPattern[name] = entry.Device
		case unplacedErr != nil:
			return nil, unplacedErr
		default:
			return nil, errNotInSite(name)
		}
		if d.Has(entry.Device) || d.HasNode(entry.Device) {
			entry.Hardware = d.Hardware(entry.Device)
		}
		request.Placed = append(request.Placed, entry)
	}
	whole, err := build()
	if err != nil {
		return nil, err
	}
	for _, entry := range request.Placed {
		if _, stands := whole.Site.Place(entry.Device); !stands {
			return nil, errNotInSite(entry.Name)
		}
		if device, patterned := byPattern[entry.Name]; patterned && !strings.EqualFold(whole.Name(device), entry.Name) {
			return nil, finding.Errorf("placed", "the name %s follows from where that device stands, so it can't say which device to place. Use its name without the site's patterns, %s.",
				entry.Name, d.nameInSite(device))
		}
	}
	return whole, nil
}

func errNotInSite(name string) error {
	return finding.Errorf("placed", "the site has no device %.80q. Name one as the column device of racks_csv does.", name)
}

// findInSite knows the compute network's devices, and the names that a site gives its own.
func (d *Design) findInSite(name string) (graph.Device, bool) {
	if device, found := d.Find(name); found {
		return device, true
	}
	device, found := d.formula.Names.Find(name)
	return device, found && !d.Has(device) && !d.HasNode(device)
}

func (d *Design) nameInSite(device graph.Device) string {
	if d.Has(device) || d.HasNode(device) {
		return d.Name(device)
	}
	return d.formula.Name(device)
}

// roomPlace turns a rack's name from a pattern back into its name in the generated room.
func roomPlace(named *Design, at string) string {
	name, unit, ok := site.SplitPlace(at)
	if !ok || named == nil || named.RackPattern() == "" {
		return at
	}
	for _, rack := range named.Site.Racks() {
		if strings.EqualFold(rack.Name, name) {
			return site.RoomRackName(rack.Row, rack.Number) + ":" + strconv.Itoa(unit)
		}
	}
	return at
}
