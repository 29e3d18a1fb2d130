package site

import (
	"fmt"
	"strings"

	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
)

// zone is what a rack is for. Each zone fills by itself, so none is ever in another's way.
type zone uint8

const (
	// serviceZone has UFM, the storage and management servers, and their leaves.
	serviceZone zone = iota
	// spineZone has the spines and cores of all networks.
	spineZone
	// nodeZone has the SUs.
	nodeZone
	zoneCount
)

func (z zone) String() string { return [...]string{"service", "network", "compute"}[z] }

// floorPlan is the list of racks that a site fills: the generated room, or the
// user's table. A position is a rack's number in that list.
type floorPlan interface {
	// halls lists those with racks of a zone, in the order of their first. last has the zone's last rack.
	halls(z zone) (all []int, last int)
	// nth is the position of a zone's rack number n in a hall. The racks never run out: see rackSpot.lacking.
	nth(z zone, hall, n int) int
	spot(position int) rackSpot
	name(position int) string
	// find is the inverse of name, whatever the letter case.
	find(name string) (position int, found bool)
}

// rackSpot is where a rack stands, and what it can take.
type rackSpot struct {
	zone zone
	hall int
	// row, and number within the row, count from 1.
	row, number int
	xMM, yMM    int
	// units and watts are 0 where RackSpec gives them.
	units, watts int
	// tallest is the most units that the user's table gives a rack of the hall, up to this one.
	tallest int
	// lacking counts a zone's racks in the hall from the end of the user's table. It is 0 for a rack that exists.
	lacking int
}

// room is the generated floor: one hall, with as many rows as it takes. Every
// row has a strip of each zone.
type room struct {
	spec *RackSpec
	// widths is the racks that each zone has in a row, and starts those before them.
	widths, starts [zoneCount]int
	rowLength      int
}

func newRoom(spec *RackSpec) *room {
	r := &room{spec: spec, widths: [zoneCount]int{sizing.CeilDiv(spec.PerRow, 10), sizing.CeilDiv(spec.PerRow, 5), spec.PerRow}}
	for z, width := range r.widths {
		r.starts[z] = r.rowLength
		r.rowLength += width
	}
	return r
}

func (r *room) halls(zone) ([]int, int) { return nil, 0 }

// nth fills every second row backwards, so that no host is a row's length away from its leaf.
func (r *room) nth(z zone, _, n int) int {
	width := r.widths[z]
	row, place := n/width, n%width
	if row%2 == 1 {
		place = width - 1 - place
	}
	return row*r.rowLength + r.starts[z] + place
}

func (r *room) spot(position int) rackSpot {
	row, place, z := position/r.rowLength, position%r.rowLength, nodeZone
	for place < r.starts[z] {
		z--
	}
	return rackSpot{zone: z, row: row + 1, number: place + 1, xMM: place * r.spec.WidthMM, yMM: row * r.spec.RowSpacingMM}
}

// RoomRackName is the name of a rack of the generated room.
func RoomRackName(row, number int) string { return fmt.Sprintf("r%03d-%02d", row, number) }

func (r *room) name(position int) string {
	return RoomRackName(position/r.rowLength+1, position%r.rowLength+1)
}

func (r *room) find(name string) (int, bool) {
	var row, number int
	_, err := fmt.Sscanf(strings.ToLower(name), "r%d-%d", &row, &number)
	if err != nil || row < 1 || row > MaxListedRacks/r.rowLength || number < 1 || number > r.rowLength {
		return 0, false
	}
	return (row-1)*r.rowLength + number - 1, strings.EqualFold(name, RoomRackName(row, number))
}
