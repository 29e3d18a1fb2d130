package change

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/design"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/bgp"
)

// History is what a state remembers of a handle, and how its phase has changed since.
type History struct {
	// Applied is the handle of the last apply, and Previous the one that it was
	// compared with. Each is empty if there is none.
	Applied, Previous string
	// Phased is set under a label, and NewPhase in the plan that changes to it.
	Phased, NewPhase bool
}

// Baseline is the handle that is taken as installed. Under one phase, edits add up.
func (h History) Baseline() string {
	if h.Phased && !h.NewPhase {
		return h.Previous
	}
	return h.Applied
}

// SameRouting reports whether two plans have the same switches, links, names and options.
func SameRouting(before, after *bgp.Plan) bool {
	// In print, an empty map equals a nil one.
	if before.Design.LinkCount() != after.Design.LinkCount() || fmt.Sprint(before.Options) != fmt.Sprint(after.Options) {
		return false
	}
	diff := Compare(before.Design, after.Design)
	return reflect.DeepEqual(diff, Diff{ByName: diff.ByName, LinksKept: after.Design.LinkCount()})
}

// OpenOrder is the order that stands after an edit.
type OpenOrder struct {
	Review *Review
	// Baseline is the handle that it starts from, or empty for the whole fabric.
	Baseline string
	// Findings describe the order. Warnings are those that this edit gives cause to show.
	Findings, Warnings finding.List
}

// OpenOrder takes the review of an edit since Baseline, and the findings of the last apply.
func (h History) OpenOrder(pending *Review, stated finding.List) (*OpenOrder, error) {
	if !h.Phased && !pending.IsOrder() {
		return h.keptOrder(pending, stated)
	}
	var findings finding.List
	if h.Phased && h.Applied != "" && h.Baseline() == "" {
		findings = append(pending.Order(), stillFirstOrder()...)
	} else {
		findings = pending.Findings()
	}
	if !h.Phased && h.Previous != "" && hasOrder(stated) {
		from, errFrom := OpenStored(h.Previous)
		to, errTo := OpenStored(h.Applied)
		if err := cmp.Or(errFrom, errTo); err != nil {
			return nil, err
		}
		findings = append(findings, replacedOrder(from, to)...)
	}
	return &OpenOrder{Review: pending, Baseline: h.Baseline(), Findings: findings, Warnings: findings}, nil
}

// keptOrder leaves the last order open through an edit that is no work for an installer.
func (h History) keptOrder(pending *Review, stated finding.List) (*OpenOrder, error) {
	review, err := ReviewSince(h.Previous, pending.after)
	if err != nil {
		return nil, err
	}
	order, notices := review.Order(), pending.Notices()
	warnings := notices
	if pending.Order() != nil {
		warnings = slices.Concat(order, notices)
	}
	if notices == nil {
		notices = NoticesAmong(stated)
	}
	return &OpenOrder{Review: review, Baseline: h.Previous, Findings: append(order, notices...), Warnings: warnings}, nil
}

// ReviewSince compares a design with a stored handle, which is empty for a new fabric.
func ReviewSince(handle string, after *design.Design) (*Review, error) {
	if handle == "" {
		return NewReview(nil, after), nil
	}
	before, err := OpenStored(handle)
	if err != nil {
		return nil, err
	}
	return NewReview(before, after), nil
}

// OpenStored opens a handle from state. Its error is on the argument design.
func OpenStored(handle string) (*design.Design, error) {
	d, err := design.Open("the design in state", handle)
	if err != nil {
		return nil, finding.Errorf("design", "it cannot be compared with %v", err)
	}
	return d, nil
}

// replacedOrder warns that a change starts from the last design, so that the
// order which led to that one is no longer shown.
func replacedOrder(from, to *design.Design) finding.List {
	what := "the last order"
	if from.NodeCount() != to.NodeCount() {
		what += fmt.Sprintf(" (%d to %d nodes)", from.NodeCount(), to.NodeCount())
	}
	var list finding.List
	list.Warnf("order_replaced", "This replaces %s, and takes it as installed\nWhat that order buys and moves is not counted again. "+
		"If it is not built yet, pass the present previous_design to fabric_bom and fabric_cabling for the whole order. Under one phase label, edits add up to one order.", what)
	return list
}

// stillFirstOrder warns that an edit only changes what the whole fabric is bought as.
func stillFirstOrder() finding.List {
	var list finding.List
	list.Warnf("first_order_edited", "This edits the first order, and takes nothing as installed\n"+
		"The phase has kept its label since the fabric was created, so to_buy is the whole fabric and no cable counts as moved. If the last applied design is built, give phase a new label.")
	return list
}
