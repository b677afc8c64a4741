extends Node2D
## Flies to a flower, and eats it unless someone comes in time.

const Art := preload("art.gd")
const _SPEED := 190.0
const _MEAL_SECONDS := 6.0

signal fed

var perch: Vector2
var is_leaving := false
var has_landed: bool:
	get:
		return position == perch and not is_leaving
var _age := 0.0
var _meal := 0.0


func _physics_process(delta: float) -> void:
	_age += delta
	position = position.move_toward(perch, _SPEED * delta)
	if has_landed:
		_meal += delta / _MEAL_SECONDS
		if _meal >= 1:
			fed.emit()
			leave()
	elif position == perch:
		queue_free()
	queue_redraw()


func leave() -> void:
	is_leaving = true
	perch = Vector2(position.x + 300, -60)


func _draw() -> void:
	Art.crow(self, _age, has_landed)
	if has_landed:
		draw_arc(Vector2(0, -8), 24, -PI / 2, -PI / 2 + TAU * _meal, 32, Art.ALARM, 3, true)
