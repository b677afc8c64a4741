@tool
extends Node
## Runs Pardner's editor and viewer, which open in a browser, until Godot's editor closes.

const _SETTING := "pardner/program"

## The process of each, by its command.
var _running := {}


func _enter_tree() -> void:
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_setting(_SETTING):
		settings.set_setting(_SETTING, "pardner")
	settings.set_initial_value(_SETTING, "pardner", false)


func _exit_tree() -> void:
	_running.keys().map(_end)


## Their pipes must be emptied, or they would stall.
func _process(_delta: float) -> void:
	for command: String in _running.keys():
		var process: Dictionary = _running[command]
		var is_over := not OS.is_process_running(process.pid)
		var said: PackedByteArray = process.stdio.get_buffer(4096) + process.stderr.get_buffer(4096)
		if said:
			print(said.get_string_from_utf8().strip_edges())
		elif is_over:
			_running.erase(command)
			if OS.get_process_exit_code(process.pid) != 0:
				_complain("'pardner %s' failed. The Output panel has its words." % command)


## With a [param trace], each change is tried on that recording.
func edit(tree: String, game: String, trace: String) -> void:
	var words := ["edit", _whole(tree)]
	if game and _whole(game).get_base_dir() != _whole(tree).get_base_dir():
		words += ["--plugin", _whole(game)]
	if FileAccess.file_exists(trace):
		words += ["--recording", _whole(trace)]
	_run(words)


func view(trace: String) -> void:
	if FileAccess.file_exists(trace):
		_run(["view", _whole(trace), "--follow"])
	else:
		_complain("There is no trace yet. Set the party's Trace, and run the game.")


func _run(words: Array) -> void:
	_end(words[0])
	var program: String = EditorInterface.get_editor_settings().get_setting(_SETTING)
	var process := OS.execute_with_pipe(program, words, false)
	if process:
		_running[words[0]] = process
	else:
		_complain("'%s' could not be run. Give its path as %s, in the editor's settings." % [program, _SETTING])


func _end(command: String) -> void:
	if _running.has(command):
		OS.kill(_running[command].pid)
		_running.erase(command)


func _complain(text: String) -> void:
	EditorInterface.get_editor_toaster().push_toast(text, EditorToaster.SEVERITY_WARNING)


static func _whole(file: String) -> String:
	return ProjectSettings.globalize_path(ResourceUID.ensure_path(file))
