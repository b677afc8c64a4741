@tool
extends EditorExportPlugin
## Packs the files that the server reads just as they are, and puts the server beside the game.

const Launch := preload("../launch.gd")
const _PROGRAMS := {windows = "pardner.exe", linux = "pardner"}

var _packed := []


func _get_name() -> String:
	return "Pardner"


func _export_begin(features: PackedStringArray, _is_debug: bool, path: String, _flags: int) -> void:
	_packed = Launch.files()
	for file: String in _packed:
		add_file(file, FileAccess.get_file_as_bytes(file), false)
		if FileAccess.get_file_as_string(file).contains(char(0xfffd)):
			_warn("Save %s as UTF-8, or an exported game can't read it." % file)
	var bundle := "res://" + Launch.BUNDLE
	var system: Variant = _PROGRAMS.keys().filter(features.has).pop_back()
	if system == null:
		_warn("The server is put beside a game only for Windows and Linux.")
	elif not FileAccess.file_exists(bundle.path_join(_PROGRAMS[system])):
		_warn("Companions will need 'pardner' on the path. To ship it, run this in the project, on %s: pardner bundle %s" % [system.capitalize(), Launch.BUNDLE])
	else:
		var folder := path.get_base_dir() if path.is_absolute_path() else "res://".path_join(path.get_base_dir())
		_copy(ProjectSettings.globalize_path(bundle), ProjectSettings.globalize_path(folder).path_join(Launch.BUNDLE))


## Godot would pack them again, or take a CSV file for a translation.
func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path in _packed or path.begins_with(get_script().resource_path.get_base_dir() + "/"):
		skip()


func _copy(from: String, to: String) -> void:
	if from.simplify_path() == to.simplify_path():
		return
	DirAccess.make_dir_recursive_absolute(to)
	var folder := DirAccess.open(from)
	folder.include_hidden = true
	for file in folder.get_files():
		# Copying what a link leads to would add 50 MB, and writing through an old one would do harm.
		DirAccess.remove_absolute(to.path_join(file))
		if folder.is_link(file) and folder.create_link(folder.read_link(file), to.path_join(file)) == OK:
			continue
		var rights := -1 if OS.has_feature("windows") else FileAccess.get_unix_permissions(from.path_join(file))
		if DirAccess.copy_absolute(from.path_join(file), to.path_join(file), rights) != OK:
			_warn("%s could not be written, so the server will not run." % to.path_join(file))
	for inner in folder.get_directories():
		_copy(from.path_join(inner), to.path_join(inner))


func _warn(text: String) -> void:
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Pardner", text)
