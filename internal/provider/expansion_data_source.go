package provider

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/gpufabric/terraform-provider-fabric/internal/analyze/explain"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/expansion"
)

func newExpansion() datasource.DataSource {
	return &pureSource{read: readExpansion, block: block{
		name: "expansion",
		description: "Adds nodes of any generation to a design, with the leaves, spines and cores that they need. " +
			"Nothing that is installed changes, except the uplinks that must move to new switches. " +
			"If you name no hardware, it uses the models that were last bought. " +
			"See the guide [Add a second phase](../guides/second-phase.md), and the [rules for changes](../guides/change-rules.md).",
		attributes: expansionAttributes,
	}}
}

func expansionAttributes() attributes {
	return changeAttributes(attributes{
		"nodes":         optionalNumber("The GPU servers to add. Set exactly one of `nodes`, `gpus` and `racks`."),
		"gpus":          optionalNumber("The GPUs to add, in whole nodes."),
		"racks":         optionalNumber("The rack-scale systems to add."),
		"node_model":    optionalText("The catalogue model of the new nodes."),
		"rack_model":    optionalText("A rack-scale system of the catalogue, in place of `node_model`."),
		"gpus_per_node": optionalNumber("The GPUs of a new node, in place of its model's."),
		"nics_per_node": optionalNumber("The compute NICs of a new node, in place of its model's. A generic node has one for each GPU."),
		"nic_gbps":      optionalNumber("The speed of a new node's NIC, in place of its model's."),
		"leaf_model":    optionalText("The catalogue model of new leaves. The free slots on leaves of another model then stay empty."),
		"leaf_ports":    optionalNumber("The ports of a generic new leaf, in place of `leaf_model`. They run at the speed of the last leaf's, or of the new NICs if those are faster."),
		"spine_model":   optionalText("The catalogue model of any spines that must be added."),
		"core_model":    optionalText("The catalogue model of any cores that must be added."),
		"add_cores": optionalFlag("Adds a third tier to a fabric of two. Its spines keep as many SUs as half of their ports can serve, and the other SUs move to new PODs. " +
			"Nothing is renamed or renumbered. On three tiers it changes nothing. Default: false."),
		"new_sus": optionalFlag("Gives the new nodes SUs of their own, and leaves the free slots of the installed SUs empty for good. " +
			"The node numbers of the base's free slots are skipped. Set it if the hall of a partly filled SU has no more racks. Default: false."),
		"node_names": optionalTexts("The host names of the new nodes, in order. By default their numbers go on from the last node's."),
		"names":      namesAttribute(expansionNames, "Patterns for the new devices. A role that you leave out goes on with the pattern that it last had. `{rack}` and `{unit}` need the design of a site."),

		"explanation": computedText("The arithmetic of the expansion, with one step on each line."),
	})
}

func readExpansion(args *arguments, config *settings) outputs {
	d := args.design("base")
	request := expansion.Request{
		Nodes: args.count("nodes"), GPUs: args.count("gpus"), Racks: args.count("racks"), NodeNames: args.texts("node_names"),
		Names: args.namePatterns(expansionNames), AddCores: args.flag("add_cores"), NewSUs: args.flag("new_sus"),
		NodeModel: args.text("node_model"), RackModel: args.text("rack_model"),
		GPUsPerNode: args.count("gpus_per_node"), NICsPerNode: args.count("nics_per_node"), NICGbps: args.count("nic_gbps"),
		LeafModel: args.text("leaf_model"), LeafPorts: args.count("leaf_ports"), SpineModel: args.text("spine_model"), CoreModel: args.text("core_model"),
	}
	models, err := config.models(request.NodeModel+request.RackModel+request.LeafModel+request.SpineModel+request.CoreModel != "")
	if !args.check(err) {
		return nil
	}
	expanded, err := d.Expand(&request, models)
	if !args.check(err) {
		return nil
	}
	result := changeOutputs(args, d, expanded)
	result["explanation"] = types.StringValue(strings.Join(explain.LastChangeSteps(expanded), "\n"))
	return result
}
