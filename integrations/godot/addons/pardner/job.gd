class_name PardnerJob
extends RefCounted
## An action that a companion's tree wants done. Work on it while [member is_running], and then end
## it with [method succeed], [method fail] or [method refuse].

## The game has ended it. The party listens to this.
signal ended(report: Dictionary)

var action: String
## The node that it follows, if the tree named an entity.
var target: Node
## A Vector2 or a Vector3; null if it has no place, or its target has gone.
var position: Variant:
	get:
		return target.global_position if is_instance_valid(target) and target.is_inside_tree() else position
## The action's parameters, by name.
var params: Dictionary
## Whether it was under way in a save that has just been loaded, so that its cost has been paid.
var is_resumed: bool
var is_running := true


func succeed() -> void:
	_end({status = "success"})


## The trace shows the [param reason]. A [param word] is one of the game's refusals.
func fail(reason: String, word := "") -> void:
	_end({status = "failure", reason = reason, word = word})


## Turns it down without starting it.
func refuse(reason: String, word := "") -> void:
	_end({status = "refused", reason = reason, word = word})


func _end(report: Dictionary) -> void:
	if is_running:
		is_running = false
		if report.get("word", "") == "":
			report.erase("word")
		ended.emit(report)
