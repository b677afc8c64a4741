@tool
extends EditorPlugin
## Opens the Pardner tab, and poses once it shows Pip at work.

const Tab := preload("res://addons/pardner/editor/tab.gd")


func _ready() -> void:
	if DisplayServer.get_name() == "headless":
		return
	await get_tree().create_timer(5).timeout
	EditorInterface.open_scene_from_path("res://example/party.tscn")
	EditorInterface.edit_node(EditorInterface.get_edited_scene_root())
	print("READY")
	await get_tree().create_timer(25).timeout
	var boxes := get_tree().root.find_children("*", "VBoxContainer", true, false)
	var tab: Control = boxes.filter(func(each: Node) -> bool: return each is Tab)[0]
	tab.custom_minimum_size.y = 300
	_reveal(tab)
	await get_tree().create_timer(5).timeout
	while not JSON.stringify(tab._minds).contains("% sure"):
		await get_tree().create_timer(0.2).timeout
	print("POSED")


func _reveal(node: Node) -> void:
	if node.get_parent() is TabContainer:
		node.get_parent().current_tab = node.get_parent().get_tab_idx_from_control(node)
	if node.get_parent() != null:
		_reveal(node.get_parent())
