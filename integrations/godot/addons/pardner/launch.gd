extends RefCounted
## Finds the server, and the files that it needs.

const BUNDLE := "pardner-server"


## A bundle beside the game or in the project; or else "pardner", on the path.
static func usual_command() -> PackedStringArray:
	var program := BUNDLE.path_join("pardner.exe" if OS.has_feature("windows") else "pardner")
	for folder in [OS.get_executable_path().get_base_dir(), ProjectSettings.globalize_path("res://")]:
		if folder and FileAccess.file_exists(folder.path_join(program)):
			return [folder.path_join(program)]
	return ["pardner"]


## An exported game keeps its files in a pack, which the server can't read.
static func is_packed() -> bool:
	return ProjectSettings.globalize_path("res://").is_empty()


static func path_for(file: String) -> String:
	file = ResourceUID.ensure_path(file)
	if file.begins_with("res://") and is_packed():
		return file.replace("res://", "res/")
	return ProjectSettings.globalize_path(file)


## The text of each of [method files], by the path that the server knows it by.
static func texts() -> Dictionary:
	var found := {}
	for file: String in files():
		found[path_for(file)] = FileAccess.get_file_as_string(file)
	return found


## What the server may need: each tree, game file and translation, and the files that those name.
static func files() -> Array:
	var others := _files_in("res://")
	var opening := RegEx.create_from_string(r"""(?m)(^|[{,]\s*)["']?(game|tree|include)["']?\s*:""")
	var found := others.filter(func(file: String) -> bool:
		var kind := file.get_extension().to_lower()
		return kind == "po" or kind != "csv" and opening.search(FileAccess.get_file_as_string(file)) != null
	)
	for file: String in found:
		var text := FileAccess.get_file_as_string(file) if file.get_extension() != "po" else ""
		for other: String in others:
			if other not in found and text.containsn(other.get_file()):
				found.append(other)
	return found


static func _files_in(folder: String) -> Array:
	var found := []
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return found
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in ["yaml", "yml", "csv", "po"] and not file.ends_with(".test.yaml"):
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			found += _files_in(folder.path_join(inner))
	return found
