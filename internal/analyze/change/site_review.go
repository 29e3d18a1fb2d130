package change

import (
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/build/site"
	"github.com/gpufabric/terraform-provider-fabric/internal/design"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/match"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// Reracked lists the devices of a whole site that stay, in another place.
func (r *Review) Reracked() (devices []graph.Device) {
	if !r.before.IsWholeSite() || !r.after.IsWholeSite() {
		return nil
	}
	laterName := laterRackNames(r.after)
	for _, rack := range r.before.Placement.Racks() {
		for _, was := range rack.Devices {
			now, stays := r.after.Placement.Place(was.Device)
			if was.Device.Role.IsSwitch() {
				stays = stays && r.match.Fate(was.Device) != match.Replaced
			}
			if stays && (now.Rack != laterName(&rack) || now.Unit != was.Unit) {
				devices = append(devices, was.Device)
			}
		}
	}
	slices.SortFunc(devices, graph.Device.Compare)
	return devices
}

func outgrowsItsServerRoom(was, now *site.Site) bool {
	outgrows := func(was, now site.Servers) bool { return max(now.Count, now.Initial) > max(was.Count, was.Initial) }
	return outgrows(was.Spec.Storage.Servers, now.Spec.Storage.Servers) || outgrows(was.Spec.InBand.Servers, now.Spec.InBand.Servers)
}

// entersAHall reports whether the site spreads to more halls than its floor had.
func (r *Review) entersAHall() bool {
	halls := func(racks []graph.Rack) int {
		names := map[string]bool{}
		for i := range racks {
			names[racks[i].Hall] = true
		}
		return len(names)
	}
	was, now := r.before.Site, r.after.Site
	return was != nil && now != nil && was.Spec.Floor != nil && halls(now.Racks()) > halls(was.ListedRacks())
}

// lastSULeavesItsHall can happen only to a floor that named no halls, and ended within that SU.
func (r *Review) lastSULeavesItsHall() bool {
	su := r.before.Site.LooseSU()
	if su == nil || !slices.ContainsFunc(r.after.Site.ListedRacks(), func(rack graph.Rack) bool { return rack.Hall != "" }) {
		return false
	}
	was, _ := r.before.Site.Place(su.Leaf)
	now, stays := r.after.Site.Place(su.Leaf)
	return stays && was.Rack != now.Rack
}

// laterRackNames gives an earlier rack its name in a design, or "" if that lacks it.
// A rack of the generated room is known by its row and number. One that a user lists
// is known by its name, so that its position can be corrected, or else by its position.
func laterRackNames(d *design.Design) func(*graph.Rack) string {
	type spot struct {
		hall string
		x, y float64
	}
	spotOf := func(rack *graph.Rack) spot {
		if rack.Listed {
			return spot{rack.Hall, rack.X, rack.Y}
		}
		return spot{"/", float64(rack.Number), float64(rack.Row)}
	}
	racks, bySpot, byName := d.Placement.Racks(), map[spot]string{}, map[string]*graph.Rack{}
	for i := range racks {
		bySpot[spotOf(&racks[i])], byName[racks[i].Name] = racks[i].Name, &racks[i]
	}
	return func(was *graph.Rack) string {
		if now := byName[was.Name]; now != nil && (now.Listed || was.Listed) {
			return now.Name
		}
		return bySpot[spotOf(was)]
	}
}

// racksRenamed counts the racks that keep their place under another name.
func (r *Review) racksRenamed() int {
	if r.before.Site == nil || r.after.Site == nil {
		return 0
	}
	racks, laterName := 0, laterRackNames(r.after)
	for _, rack := range r.before.Placement.Racks() {
		if name := laterName(&rack); name != "" && name != rack.Name {
			racks++
		}
	}
	return racks
}
