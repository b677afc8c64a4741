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
	if file.begins_with("res://") and is_packed():
		return file.replace("res://", "res/")
	return ProjectSettings.globalize_path(file)


## The text of each YAML and CSV file in a folder, at any depth.
static func texts_in(folder: String) -> Dictionary:
	var texts := {}
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in ["yaml", "yml", "csv"]:
			var path := folder.path_join(file)
			texts[path_for(path)] = FileAccess.get_file_as_string(path)
	for inner in DirAccess.get_directories_at(folder):
		texts.merge(texts_in(folder.path_join(inner)))
	return texts
