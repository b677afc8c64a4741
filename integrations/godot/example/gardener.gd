extends Node2D
## Walks to a bed, a crow or a person, and does one action there.

const Art := preload("art.gd")
const _WORK_SECONDS := {sow_poppy = 0.5, sow_bluebell = 0.5, pick = 0.35, shoo = 0.15, walk = 0.0}
const _REACH := 44.0
const _BESIDE_BED := Vector2(-19, 12)

signal finished(is_done: bool)

@export var coat := Color("4a6fc3")
@export var hat := Color("ecd08a")
@export var speed := 220.0

var action := ""
## A position, or a node to follow.
var target: Variant
var _worked := 0.0
var _stride := 0.0
var _facing := 1.0

@onready var _garden := $"../Garden"


func begin(new_action: String, new_target: Variant) -> void:
	action = new_action
	target = new_target
	_worked = 0


func stop() -> void:
	action = ""
	_worked = 0


func _physics_process(delta: float) -> void:
	queue_redraw()
	if action.is_empty():
		_stride = 0
	elif not _garden.allows(action, target):
		_finish(false)
	elif not _step(delta):
		_worked += delta
		if _worked >= _WORK_SECONDS[action]:
			_garden.carry_out(action, target)
			_finish(true)


## False once it is there.
func _step(delta: float) -> bool:
	var is_chasing := target is Node2D
	var goal: Vector2 = target.position if is_chasing else target
	if not is_chasing and action != "walk":
		goal += _BESIDE_BED
	if position.distance_to(goal) <= (_REACH if is_chasing else 0.0):
		_stride = 0
		_facing = _facing if is_chasing or action == "walk" else 1.0
		return false
	_facing = -1.0 if goal.x < position.x else 1.0
	_stride += delta * 14
	position = position.move_toward(goal, speed * delta)
	return true


func _finish(is_done: bool) -> void:
	stop()
	finished.emit(is_done)


func _draw() -> void:
	Art.gardener(self, coat, hat, _facing, _stride, absf(sin(_worked * 12)))
