@tool
extends EditorInspectorPlugin
## Puts the way to the editor and the viewer at the top of a party's or a companion's inspector.

const Companion := preload("../companion.gd")
const Party := preload("../party.gd")
const Tools := preload("tools.gd")

var _tools: Tools


func _init(tools: Tools = null) -> void:
	_tools = tools


func _can_handle(object: Object) -> bool:
	return object is Party or object is Companion


func _parse_begin(node: Object) -> void:
	var party: Object = node if node is Party else node.party
	if party is not Party:
		return
	var row := HBoxContainer.new()
	row.alignment = BoxContainer.ALIGNMENT_CENTER
	var edit := func() -> void: _tools.edit(node.tree_file if node.tree_file else party.tree_file, party.game_file, party.trace)
	row.add_child(button("Edit tree", "Edit", edit))
	row.add_child(button("Open viewer", "GuiVisibilityVisible", func() -> void: _tools.view(party.trace)))
	add_custom_control(row)


static func button(text: String, icon: String, action: Callable) -> Button:
	var made := Button.new()
	made.text = text
	made.icon = EditorInterface.get_editor_theme().get_icon(icon, "EditorIcons")
	made.pressed.connect(action)
	return made
