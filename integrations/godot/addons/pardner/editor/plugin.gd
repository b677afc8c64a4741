@tool
extends EditorPlugin

const Buttons := preload("buttons.gd")
const Debugger := preload("debugger.gd")
const Export := preload("export.gd")
const Tools := preload("tools.gd")

var _tools := Tools.new()
var _buttons := Buttons.new(_tools)
var _debugger := Debugger.new(_tools)
var _export := Export.new()


func _enter_tree() -> void:
	add_child(_tools)
	add_inspector_plugin(_buttons)
	add_debugger_plugin(_debugger)
	add_export_plugin(_export)
	EditorInterface.get_inspector().property_edited.connect(_check_again)


func _exit_tree() -> void:
	remove_inspector_plugin(_buttons)
	remove_debugger_plugin(_debugger)
	remove_export_plugin(_export)
	EditorInterface.get_inspector().property_edited.disconnect(_check_again)


func _check_again(_property: String) -> void:
	var edited := EditorInterface.get_inspector().get_edited_object()
	if _buttons._can_handle(edited):
		edited.update_configuration_warnings()
