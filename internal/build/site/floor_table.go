package site

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/lazy"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
)

// The limits of a user's floor.
const (
	MaxListedRacks = 50_000
	MaxHalls       = 32
)

// floorName keeps the names of racks and halls safe in a device's name, a spreadsheet and a handle.
var floorName = lazy.Regexp(`^[\pL\pN][\pL\pN ._/#()-]{0,62}$`)

// ListedRack is one row of the user's table of racks.
type ListedRack struct {
	// Line is where the row stands in the user's file.
	Line             int
	Name, Hall, Zone string
	XMM, YMM         int
	// Units and Watts are 0 where the table leaves them out.
	Units, Watts int
}

// FloorSpec is the user's floor.
type FloorSpec struct {
	// Racks has "name,hall,zone,x_mm,y_mm,units,watts" for each rack, joined by
	// semicolons. As one string it takes one line of a plan.
	Racks string `json:"racks"`
	// RoutesMM is the distance between the origins of two halls, by "A/B".
	RoutesMM map[string]int `json:"routes_mm,omitempty"`
	// FixedTrays has a cable clear only the racks that are listed up to its ends, so
	// that added rows lengthen none. Without it, each clears its hall's tallest.
	// It is set only where the two differ.
	FixedTrays bool `json:"fixed_trays,omitempty"`
}

// newFloorSpec checks the rows while they still have their line numbers.
func newFloorSpec(racks []ListedRack, routes map[string]float64) (*FloorSpec, error) {
	spec, rows := &FloorSpec{RoutesMM: map[string]int{}}, make([]string, len(racks))
	for halls, metres := range routes {
		spec.RoutesMM[halls] = thousandths(metres)
	}
	t, err := newTable(racks, spec.RoutesMM)
	if err != nil {
		return nil, err
	}
	for i, at := range t.spots {
		rows[i] = fmt.Sprintf("%s,%s,%s,%d,%d,%d,%d", t.names[i], t.hallNames[at.hall], at.zone, at.xMM, at.yMM, at.units, at.watts)
		spec.FixedTrays = spec.FixedTrays || at.tallest < t.tallest[at.hall]
	}
	spec.Racks = strings.Join(rows, ";")
	return spec, nil
}

func (f *FloorSpec) table() (*table, error) {
	var racks []ListedRack
	for row := range strings.SplitSeq(f.Racks, ";") {
		cells := strings.Split(row, ",")
		if len(cells) != 7 {
			return nil, fmt.Errorf("floor: %.80q is not a rack", row)
		}
		rack := ListedRack{Line: len(racks) + 1, Name: cells[0], Hall: cells[1], Zone: cells[2]}
		for i, number := range []*int{&rack.XMM, &rack.YMM, &rack.Units, &rack.Watts} {
			var err error
			if *number, err = strconv.Atoi(cells[3+i]); err != nil {
				return nil, fmt.Errorf("floor: %.80q is not a rack", row)
			}
		}
		racks = append(racks, rack)
	}
	return newTable(racks, f.RoutesMM)
}

// Extends reports whether f only adds racks at the end of an earlier floor, and routes,
// in a way that changes nothing for what is installed. A first service rack would take the servers.
func (f *FloorSpec) Extends(earlier *FloorSpec) bool {
	if f == nil || earlier == nil || !strings.HasPrefix(f.Racks, earlier.Racks+";") {
		return false
	}
	now, err := f.table()
	was, earlierErr := earlier.table()
	if err != nil || earlierErr != nil {
		return false
	}
	for halls, mm := range was.routes {
		if now.routes[halls] != mm {
			return false
		}
	}
	return (was.zoneHalls[serviceZone] == nil) == (now.zoneHalls[serviceZone] == nil)
}

// table is the floorPlan of the user's racks, in the order of the file. Past its
// end it makes up racks like the last, for the devices of later years.
type table struct {
	spots  []rackSpot
	names  []string
	byName map[string]int
	// hallNames, tallest and positions are by hall. tallest counts only the heights that the table gives.
	hallNames []string
	tallest   []int
	positions [][zoneCount][]int
	zoneHalls [zoneCount][]int
	lastHall  [zoneCount]int
	// routes is by hallPair.
	routes map[[2]int]int
}

func hallPair(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

func newTable(racks []ListedRack, routes map[string]int) (*table, error) {
	if len(racks) > MaxListedRacks {
		return nil, finding.Errorf("floor_csv", "it lists %d racks, past the provider's limit of %d. List only the racks of this site.", len(racks), MaxListedRacks)
	}
	t := &table{byName: make(map[string]int, len(racks)), routes: map[[2]int]int{}}
	// rows has the last rack of each hall and y, and points the rack at each hall, y and x.
	rows, points := map[[2]int]rackSpot{}, make(map[[3]int]int, len(racks))
	for position, rack := range racks {
		refuse := func(format string, args ...any) (*table, error) {
			return nil, finding.Errorf("floor_csv", "line %d: %s", rack.Line, fmt.Sprintf(format, args...))
		}
		z, err := rack.check()
		if err != nil {
			return refuse("%v", err)
		}
		if first, twice := t.byName[strings.ToLower(rack.Name)]; twice {
			return refuse("rack %s is named twice, here and on line %d. Remove one row, or give each rack a name of its own, also across halls.", rack.Name, racks[first].Line)
		}
		hall := t.hallNamed(rack.Hall)
		if hall < 0 && len(t.hallNames) == MaxHalls {
			return refuse("hall %s is past the provider's limit of %d halls. Split the site.", rack.Hall, MaxHalls)
		} else if hall < 0 {
			hall = len(t.hallNames)
			t.hallNames, t.tallest, t.positions = append(t.hallNames, rack.Hall), append(t.tallest, 0), append(t.positions, [zoneCount][]int{})
		}
		if (rack.Hall == "") != (racks[0].Hall == "") {
			return refuse("of the racks %s and %s, only one has a hall. Give every rack its hall, also where cells were merged.", racks[0].Name, rack.Name)
		}
		if other, taken := points[[3]int{hall, rack.YMM, rack.XMM}]; taken {
			return refuse("rack %s stands at the same x_m and y_m as %s on line %d. Correct one of them, or give them different halls.", rack.Name, racks[other].Name, racks[other].Line)
		}
		before := rows[[2]int{hall, rack.YMM}]
		at := rackSpot{zone: z, hall: hall, row: cmp.Or(before.row, len(rows)+1), number: before.number + 1, xMM: rack.XMM, yMM: rack.YMM, units: rack.Units, watts: rack.Watts}
		rows[[2]int{hall, rack.YMM}], points[[3]int{hall, rack.YMM, rack.XMM}] = at, position
		t.add(rack.Name, at)
	}
	return t, t.addRoutes(routes)
}

func (r *ListedRack) check() (zone, error) {
	const allowed = "Start it with a letter or digit, and use up to 63 letters, digits, spaces and . _ - # ( )"
	switch {
	case !floorName().MatchString(r.Name):
		return 0, fmt.Errorf("%.80q can't name a rack. %s /", r.Name, allowed)
	case r.Hall != "" && !floorName().MatchString(r.Hall), strings.Contains(r.Hall, "/"):
		return 0, fmt.Errorf("%.80q can't name a hall. %s", r.Hall, allowed)
	case min(r.XMM, r.YMM) < -maxMillimetres || max(r.XMM, r.YMM) > maxMillimetres:
		return 0, fmt.Errorf("rack %s stands over %d m from its hall's origin. Give x_m and y_m in metres", r.Name, maxMillimetres/milli)
	case r.Units < 0 || r.Units > maxRackUnits:
		return 0, fmt.Errorf("the units of rack %s are out of range: use 1 to %d", r.Name, maxRackUnits)
	case r.Watts < 0 || r.Watts > maxRackWatts:
		return 0, fmt.Errorf("the max_kw of rack %s is out of range: give it in kW, up to %d", r.Name, maxRackWatts/milli)
	}
	for z := range zoneCount {
		if strings.EqualFold(r.Zone, z.String()) {
			return z, nil
		}
	}
	return 0, fmt.Errorf("rack %s has the zone %.80q. Use compute, network or service, or remove the row if the rack is not for this site", r.Name, r.Zone)
}

func (t *table) add(name string, at rackSpot) {
	position, inHall := len(t.spots), &t.positions[at.hall][at.zone]
	if *inHall == nil {
		t.zoneHalls[at.zone] = append(t.zoneHalls[at.zone], at.hall)
	}
	at.tallest = max(t.tallest[at.hall], at.units)
	t.spots, t.names, *inHall = append(t.spots, at), append(t.names, name), append(*inHall, position)
	t.byName[strings.ToLower(name)], t.lastHall[at.zone], t.tallest[at.hall] = position, at.hall, at.tallest
}

func (t *table) hallNamed(name string) int {
	return slices.IndexFunc(t.hallNames, func(hall string) bool { return strings.EqualFold(hall, name) })
}

func (t *table) addRoutes(routes map[string]int) error {
	const argument = "hall_routes_m"
	for _, key := range slices.Sorted(maps.Keys(routes)) {
		from, to, _ := strings.Cut(key, "/")
		names := []string{strings.TrimSpace(from), strings.TrimSpace(to)}
		if len(t.hallNames) < 2 {
			return finding.Errorf(argument, "%.80q needs two halls, and floor_csv has one. Give its racks a column hall, or remove this route.", key)
		}
		if slices.Contains(names, "") || strings.EqualFold(names[0], names[1]) {
			return finding.Errorf(argument, "%.80q does not name two halls. Write it as %q.", key, t.hallNames[0]+"/"+t.hallNames[1])
		}
		for _, name := range names {
			if t.hallNamed(name) < 0 {
				return finding.Errorf(argument, "%.80q names the hall %.80q, which floor_csv lacks. Its halls are %s.", key, name, prose.And(t.hallNames...))
			}
		}
		halls, mm := hallPair(t.hallNamed(names[0]), t.hallNamed(names[1])), routes[key]
		if mm < 0 || mm > maxMillimetres {
			return finding.Errorf(argument, "the route %.80q is out of range: use 0 to %d metres.", key, maxMillimetres/milli)
		}
		if other, given := t.routes[halls]; given && other != mm {
			return finding.Errorf(argument, "the route %.80q is given twice, with different lengths. Give it once: it serves both ways.", key)
		}
		t.routes[halls] = mm
	}
	return nil
}

func (t *table) halls(z zone) ([]int, int) { return t.zoneHalls[z], t.lastHall[z] }

// nth numbers the racks past the table's end by turns, over all halls and zones.
func (t *table) nth(z zone, hall, n int) int {
	listed := t.positions[hall][z]
	if n < len(listed) {
		return listed[n]
	}
	return len(t.spots) + ((n-len(listed))*len(t.hallNames)+hall)*int(zoneCount) + int(z)
}

func (t *table) spot(position int) rackSpot {
	past := position - len(t.spots)
	if past < 0 {
		return t.spots[position]
	}
	turn := past / int(zoneCount)
	at := rackSpot{zone: zone(past % int(zoneCount)), hall: turn % len(t.hallNames)}
	if listed := t.positions[at.hall][at.zone]; listed != nil {
		at = t.spots[listed[len(listed)-1]]
	}
	at.lacking = turn/len(t.hallNames) + 1
	return at
}

func (t *table) name(position int) string { return t.names[position] }

func (t *table) find(name string) (int, bool) {
	position, found := t.byName[strings.ToLower(name)]
	return position, found
}

// inHall is " in hall A", or empty if the halls have no names.
func (t *table) inHall(hall int) string {
	if t.hallNames[hall] == "" {
		return ""
	}
	return " in hall " + t.hallNames[hall]
}
