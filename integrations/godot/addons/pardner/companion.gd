@tool
@icon("icons/companion.svg")
class_name PardnerCompanion
extends Node
## Makes its parent, a Node2D or a Node3D, a companion for as long as it is in the scene and is
## processed. One that comes back takes up its order again.

const Job := preload("job.gd")
const Checks := preload("checks.gd")
const GROUP := &"pardner_companions"

signal job_started(job: Job)
## The tree no longer wants a job. This comes before the job that replaces it.
signal job_cancelled(job: Job)
## It has begun a line; or, with empty text, finished one.
signal spoke(text: String)

## Its PardnerParty, if the scene has more than one.
@export var party: Node
## What traces and orders call it. If empty, its parent's name.
@export var companion_name := ""
## A tree of its own, in place of the party's.
@export_file("*.yaml") var tree_file := ""
## Starting values for its tree's variables.
@export var variables := {}

## The jobs that are running: at most one for each channel.
var jobs: Array[Job] = []
## The oldest of those, or null.
var job: Job:
	get:
		return null if jobs.is_empty() else jobs[0]
## The name of the branch that its tree is running.
var branch := ""
var speech := ""
## The id of that line, for a recorded voice. It is the same in every language.
var speech_id := ""
## The name of the order that it is under, or empty.
var order := ""


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		return
	add_to_group(GROUP)
	if companion_name.is_empty():
		companion_name = _name_of(get_parent())


func _get_configuration_warnings() -> PackedStringArray:
	return Checks.of_companion(self)


## A node that nobody has named is called something like "@Node2D@3".
static func _name_of(body: Node) -> String:
	if not body.name.begins_with("@"):
		return body.name
	return body.scene_file_path.get_file().get_basename().capitalize() if body.scene_file_path else "Companion"


func _take_state(state: Dictionary) -> void:
	branch = state.branch
	order = state.order if state.order else ""
	var line: String = state.speech if state.speech else ""
	speech_id = state.speech_id if state.get("speech_id") else ""
	if line != speech:
		speech = line
		spoke.emit(line)
