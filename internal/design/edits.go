package design

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
)

// Edit is one input that differs between two designs.
type Edit struct {
	// Input is in the user's words, such as "racks.max_kw".
	Input string
	// Was and Now are empty for a list or a table.
	Was, Now string
}

// IsOfSize reports whether the edit only sizes the base otherwise.
func (e Edit) IsOfSize() bool { return e.Input == "nodes" || e.Input == "design_for_nodes" }

func (e Edit) String() string {
	if e.Was == e.Now {
		return e.Input
	}
	return fmt.Sprintf("%s (%s to %s)", e.Input, e.Was, e.Now)
}

// Edits lists the inputs that differ, but for names, a discovery's cables and racks added
// to a floor. Changes are paired by their order, and those that only one design has are left out.
func Edits(before, after *Design) []Edit {
	was, now := &before.inputs, &after.inputs
	var edits editList
	if !before.Discovered() && !after.Discovered() {
		edits.compare("", was.Compute, now.Compute)
	}
	if was.Site != nil && now.Site != nil {
		earlier := *was.Site
		if now.Site.Floor.Extends(earlier.Floor) {
			earlier.Floor = now.Site.Floor
		}
		edits.compare("", &earlier, now.Site)
	}
	for i := range min(len(was.Changes), len(now.Changes)) {
		a, b := was.Changes[i], now.Changes[i]
		switch {
		case a.Expansion != nil && b.Expansion != nil:
			edits.compare("fabric_expansion's ", a.Expansion, b.Expansion)
		case a.AsBuilt != nil && b.AsBuilt != nil:
			edits.compare("fabric_as_built's ", a.AsBuilt, b.AsBuilt)
		default:
			return append(edits, Edit{Input: "the order of the fabric_as_built and fabric_expansion blocks"})
		}
	}
	return edits
}

type editList []Edit

// argumentNames turns the keys of a handle into arguments.
var argumentNames = strings.NewReplacer(
	"kind", "the sizing block", "storage.servers.count", "storage.servers", "servers.count", "management_servers", "servers.initial", "initial_servers",
	"servers.units", "server_units", "servers.watts", "server_kw", "_watts", "_kw", "_mm", "_m", "storage.oversubscription", "storage.node_oversubscription",
	"floor.racks", "floor_csv", "floor.routes_mm", "hall_routes_m", "storage.absent", "storage = false", "own_sus", "new_sus",
)

// hardwareArguments is by the key that holds a model.
var hardwareArguments = map[string]string{"server": "node_model", "rack": "rack_model", "leaf": "switch_model", "spine": "spine_model", "core": "core_model"}

// compare takes two specs of one type, or pointers to them.
func (l *editList) compare(prefix string, was, now any) {
	a, b := valueOrZero(was), valueOrZero(now)
	for i := range a.NumField() {
		field := a.Type().Field(i)
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || slices.Contains([]string{"stated", "names", "node_names", "rename", "fixed_trays", "first_node"}, key) {
			continue
		}
		x, y := valueOrZero(a.Field(i).Interface()), valueOrZero(b.Field(i).Interface())
		switch argument, isHardware := hardwareArguments[key]; {
		case reflect.DeepEqual(x.Interface(), y.Interface()):
		case isHardware:
			if prefix == "fabric_expansion's " && key == "leaf" {
				argument = "leaf_model"
			}
			// A corrected figure of the same model is no edit of the user's.
			if was, now := describe(key, x), describe(key, y); was != now {
				*l = append(*l, Edit{prefix + argument, was, now})
			}
		case field.Anonymous:
			l.compare(prefix, x.Interface(), y.Interface())
		case x.Kind() == reflect.Struct:
			l.compare(prefix+key+".", x.Interface(), y.Interface())
		default:
			*l = append(*l, Edit{argumentNames.Replace(prefix + key), describe(key, x), describe(key, y)})
		}
	}
}

func valueOrZero(value any) reflect.Value {
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return reflect.Zero(v.Type().Elem())
	}
	return reflect.Indirect(v)
}

// describe writes a value as its user would know it, or nothing for a list or a table.
func describe(key string, v reflect.Value) string {
	switch {
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Map || key == "racks" && v.Kind() == reflect.String:
		return ""
	case v.IsZero() && v.Kind() != reflect.Bool && key != "count" && key != "initial" && key != "pdus":
		return "unset"
	}
	switch value := v.Interface().(type) {
	case catalog.Switch:
		return cmp.Or(value.Model, value.Describe()+" "+string(value.Transport))
	case catalog.Server:
		return fmt.Sprintf("%s with %d x %dG", cmp.Or(value.Model, prose.Count(value.GPUs, "GPU")), value.NICs, value.NICGbps)
	case catalog.Rack:
		return value.Model
	case float64:
		return prose.Decimal(value)
	case int:
		if strings.HasSuffix(key, "watts") || strings.HasSuffix(key, "_mm") {
			return prose.Decimal(float64(value) / 1000)
		}
	}
	return fmt.Sprint(v.Interface())
}

// RebasedExpansions pairs the revisions of the expansions that both designs have,
// where what lies under them differs.
func RebasedExpansions(before, after *Design) (pairs [][2]*Revision) {
	was, now := before.expansionIndexes(), after.expansionIndexes()
	inStep := len(was) == len(now)
	for _, from := range was {
		i := slices.IndexFunc(now, func(to int) bool {
			return inStep || reflect.DeepEqual(before.inputs.Changes[from], after.inputs.Changes[to])
		})
		if i < 0 {
			continue
		}
		if to := now[i]; !reflect.DeepEqual(before.inputsBefore(from), after.inputsBefore(to)) {
			pairs = append(pairs, [2]*Revision{&before.revisions[from+1], &after.revisions[to+1]})
		}
		now = now[i+1:]
	}
	return pairs
}

func (d *Design) expansionIndexes() (indexes []int) {
	for i, change := range d.inputs.Changes {
		if change.Expansion != nil {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// inputsBefore is the inputs that a change starts from.
func (d *Design) inputsBefore(index int) Inputs {
	inputs := d.inputs
	inputs.Changes = append([]Change{}, inputs.Changes[:index]...)
	return inputs
}
