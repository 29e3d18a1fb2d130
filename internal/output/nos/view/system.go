package view

import (
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/ethernet"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/stanza"
)

// System describes a network operating system. Each OS package has one.
type System struct {
	// Name is the value of the argument os, and Title is for sentences.
	Name, Title string
	// These end the names of a config's file and of its changes'.
	Extension, ChangesExtension string
	Style                       catalog.PortStyle

	// RoutesOnly marks software that runs on any switch, and leaves ports,
	// queues and filters to Linux.
	RoutesOnly bool
	// Displaces, if set, says how loading a whole config removes the addresses or
	// sessions that the user has set up.
	Displaces string
	// ACL and VXLAN are the ways in which it can isolate tenants.
	ACL, VXLAN bool
	// KeepsVRF is set if a port that is in one VRF refuses another. VXLAN tenants
	// then get filters too, which hold even where a port stays behind. If those
	// don't fit, every node's port Rebinds.
	KeepsVRF bool
	// LoopbackEVPN is set if EVPN has sessions of its own, and not the links'.
	LoopbackEVPN bool
	// Unnumbered is for BGP sessions on link-local addresses, and
	// UnnumberedVXLAN for VXLAN tenants over them.
	Unnumbered, UnnumberedVXLAN bool
	// Adaptive is for load balancing that follows the links' load.
	Adaptive bool
	// Headroom is set if lossless configs need Port.Metres even where it is assumed.
	Headroom bool
	// ECN is the default thresholds, if the OS has its own.
	ECN ethernet.ECN
	// MaxPaths is the widest ECMP, and MaxMTU the largest IP MTU. Either is 0 if
	// the OS sets no limit of its own.
	MaxPaths, MaxMTU int
	// CheckRelease refuses an os_release that it cannot read. It is nil if the
	// configs are the same for every release.
	CheckRelease func(release string) error

	// Build adds the switch's config to root, for Layout to write.
	Build  func(root stanza.Stanza, s *Switch)
	Layout stanza.Layout
	// Script, if set, writes what is run before the config is loaded, for every
	// switch or for those that HasScript picks.
	Script    func(*stanza.Text, *Switch)
	HasScript func(*Switch) bool
	// Changes writes the commands that make a change on a running switch.
	Changes func(*stanza.Text, *ConfigChange)
	// Restart, if set, says why a change stops all forwarding, or is empty.
	Restart func(before, after *Switch) string
	// Drain writes the commands that start or end a drain. With NoDrain none is
	// confirmed, and it writes comments that say so.
	Drain   func(t *stanza.Text, s *Speaker, on bool)
	NoDrain bool
	// Judge, if set, reports what the user must know of a switch's config. Only
	// the first finding of each code is kept.
	Judge func(*Switch, *finding.List)
}

// Speaker is all that a drain needs to know of a switch.
type Speaker struct {
	Name, Release string
	ASN           uint32
}

// RunsOn is true of every OS for a generic switch.
func (s *System) RunsOn(model *catalog.Switch) bool {
	return model.Model == "" || s.RoutesOnly || slices.Contains(model.OS, s.Name)
}
