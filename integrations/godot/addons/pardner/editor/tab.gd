@tool
extends VBoxContainer
## The debugger's tab: the companions, and for one of them its reason, live tree and variables.

const Buttons := preload("buttons.gd")
const Tools := preload("tools.gd")
## The editor's icon and colour for each status. A node that was not reached has neither.
const _LOOKS := {
	running = ["Play", "accent_color"],
	success = ["ImportCheck", "success_color"],
	done = ["ImportCheck", "font_disabled_color"],
	failure = ["ImportFail", "error_color"],
	interrupted = ["Stop", "warning_color"],
	off = ["GuiVisibilityHidden", "font_disabled_color"],
}

## The minds of each party, by its path.
var _parties := {}
var _minds := []
var _outline := []
var _items: Array[TreeItem] = []
## What a person has opened or closed stays so.
var _held := {}
var _is_drawing := false
var _chooser := OptionButton.new()
var _reason := Label.new()
var _tree := _table("Node", "Why")
var _variables := _table("Variable", "Value")
var _buttons: Array[Button] = []


func _init(tools: Tools = null) -> void:
	name = "Pardner"
	var bar := HBoxContainer.new()
	var split := HSplitContainer.new()
	_buttons.append(Buttons.button("Edit tree", "Edit", func() -> void: tools.edit(_chosen().tree, _chosen().game, _chosen().trace)))
	_buttons.append(Buttons.button("Open viewer", "GuiVisibilityVisible", func() -> void: tools.view(_chosen().trace)))
	_reason.size_flags_horizontal = SIZE_EXPAND_FILL
	_reason.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_reason.mouse_filter = MOUSE_FILTER_PASS
	_tree.size_flags_stretch_ratio = 3
	split.size_flags_vertical = SIZE_EXPAND_FILL
	for each: Control in [_chooser, _reason] + _buttons:
		bar.add_child(each)
	split.add_child(_tree)
	split.add_child(_variables)
	add_child(bar)
	add_child(split)
	_chooser.item_selected.connect(func(_index: int) -> void: _show())
	_tree.item_collapsed.connect(func(item: TreeItem) -> void: _held[item] = _held.get(item) or not _is_drawing)
	clear()


func clear() -> void:
	_parties = {}
	hear("", {}, [])


## [param files] has the party's game and trace.
func hear(party: String, files: Dictionary, minds: Array) -> void:
	_parties[party] = minds.map(func(mind: Dictionary) -> Dictionary: return mind.merged(files))
	var chosen: String = _chosen().get("companion", "")
	var before := _minds.map(_name_of)
	_minds = []
	_parties.values().map(_minds.append_array)
	var names := _minds.map(_name_of)
	if names != before:
		_chooser.clear()
		names.map(_chooser.add_item)
		_chooser.selected = maxi(names.find(chosen), 0) if names else -1
	_show()


func _chosen() -> Dictionary:
	return _minds[_chooser.selected] if _chooser.selected >= 0 else {}


func _show() -> void:
	var mind := _chosen()
	_chooser.visible = not mind.is_empty()
	for each in _buttons:
		each.disabled = mind.is_empty()
	_reason.text = mind.get("reason", "Run a game that has companions, and this follows their thoughts.")
	_reason.tooltip_text = _reason.text
	_show_nodes(mind.get("nodes", []))
	var values: Dictionary = mind.get("variables", {})
	if _variables.get_root().get_child_count() != values.size():
		_variables.get_root().get_children().map(func(item: TreeItem) -> void: item.free())
		values.keys().map(func(_key: String) -> void: _variables.create_item())
	for item in _variables.get_root().get_children():
		item.set_text(0, values.keys()[item.get_index()])
		item.set_text(1, values.values()[item.get_index()])


func _show_nodes(nodes: Array) -> void:
	var outline := nodes.map(func(node: Dictionary) -> Array: return [int(node.depth), node.title])
	if outline != _outline:
		_plant(outline)
	_is_drawing = true
	for index in nodes.size():
		var node: Dictionary = nodes[index]
		var item := _items[index]
		var look: Array = _LOOKS.get(node.status, ["", "font_disabled_color"])
		item.set_icon(0, get_theme_icon(look[0], "EditorIcons") if look[0] else null)
		item.set_icon_modulate(0, get_theme_color(look[1], "Editor") if node.status == "running" else Color.WHITE)
		item.set_custom_color(0, get_theme_color(look[1], "Editor"))
		item.set_text(1, node.cause)
		if not _held.get(item):
			item.collapsed = not node.is_open
	_is_drawing = false


func _plant(outline: Array) -> void:
	_outline = outline
	_items = []
	_held = {}
	_tree.clear()
	var parents := [_tree.create_item()]
	for row: Array in outline:
		parents.resize(row[0] + 1)
		_items.append(_tree.create_item(parents[-1]))
		_items[-1].set_text(0, row[1])
		parents.append(_items[-1])


static func _name_of(mind: Dictionary) -> String:
	return mind.companion


static func _table(first: String, second: String) -> Tree:
	var table := Tree.new()
	table.columns = 2
	table.hide_root = true
	table.column_titles_visible = true
	table.size_flags_horizontal = SIZE_EXPAND_FILL
	table.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for column in 2:
		table.set_column_title(column, [first, second][column])
		table.set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
	table.create_item()
	return table
