extends Node2D
## The rules: beds, weather, crows and the market. They are the same for the player and for Pip.

const Art := preload("art.gd")
const Crow := preload("crow.gd")
const TILE := 48.0
const SIZE := Vector2i(20, 13)
const WEST := Rect2i(2, 3, 7, 7)
const EAST := Rect2i(11, 3, 7, 7)
const SPELL_SECONDS := 16.0
const _GROWING_SECONDS := {true: 8.0, false: 24.0}
const _CROW_SECONDS := 13.0
const _SAVED := ["flowers", "time", "basket", "wanted", "coins"]

signal beds_changed
signal picked(kind: String, at: Vector2)
signal eaten
signal sold

## By bed: a kind, and a growth that is 1 when ripe.
var flowers := {}
var time := 0.0
var basket := {poppy = 0, bluebell = 0}
var wanted := {poppy = 3, bluebell = 2}
var coins := 0
var random := RandomNumberGenerator.new()
var is_raining: bool:
	get:
		return int(time / SPELL_SECONDS) % 2 == 1


static func middle(bed: Vector2i) -> Vector2:
	return (Vector2(bed) + Vector2(0.5, 0.5)) * TILE


static func bed_at(at: Vector2) -> Vector2i:
	return Vector2i((at / TILE).floor())


static func is_soil(bed: Vector2i) -> bool:
	return WEST.has_point(bed) or EAST.has_point(bed)


static func on_lawn(at: Vector2) -> Vector2:
	return at.clamp(middle(Vector2i(1, 2)), middle(SIZE - Vector2i(2, 3)))


static func beds() -> Array[Vector2i]:
	var all: Array[Vector2i] = []
	for plot: Rect2i in [WEST, EAST]:
		for index in plot.get_area():
			all.append(plot.position + Vector2i(index % plot.size.x, floori(index / float(plot.size.x))))
	return all


static func rows() -> Array:
	var map := range(SIZE.y).map(func(_y: int) -> String: return ".".repeat(SIZE.x))
	for bed in beds():
		map[bed.y][bed.x] = "#"
	return map


func _physics_process(delta: float) -> void:
	if flowers and int((time + delta) / _CROW_SECONDS) > int(time / _CROW_SECONDS):
		_send_crow(flowers.keys()[random.randi() % flowers.size()])
	time += delta
	for flower: Dictionary in flowers.values():
		if flower.growth < 1:
			flower.growth += delta / _GROWING_SECONDS[is_raining == (flower.kind == "bluebell")]
			if flower.growth >= 1:
				beds_changed.emit()
	queue_redraw()


func _draw() -> void:
	for bed: Vector2i in flowers:
		var sway := sin(time * 2 + bed.x + bed.y * 0.7)
		Art.flower(self, middle(bed) + Vector2(0, 13), flowers[bed].kind, flowers[bed].growth, sway)


func allows(action: String, target: Variant) -> bool:
	if typeof(target) == TYPE_OBJECT:
		return is_instance_valid(target) and (action == "walk" or target is Crow and not target.is_leaving)
	var bed := bed_at(target)
	if action == "pick":
		return flowers.has(bed) and flowers[bed].growth >= 1
	return action == "walk" or action.begins_with("sow_") and is_soil(bed) and not flowers.has(bed)


func beds_for(action: String) -> Array:
	return beds().filter(func(bed: Vector2i) -> bool: return allows(action, middle(bed)))


func nearest_crow(to: Vector2) -> Node2D:
	var nearest: Node2D = null
	for crow: Crow in get_children():
		if crow.has_landed and (not nearest or crow.position.distance_to(to) < nearest.position.distance_to(to)):
			nearest = crow
	return nearest


func carry_out(action: String, target: Variant) -> void:
	if action == "shoo":
		target.leave()
	elif action == "pick":
		_pick(bed_at(target))
	elif action != "walk":
		flowers[bed_at(target)] = {kind = action.trim_prefix("sow_"), growth = 0.0}
		beds_changed.emit()


func state() -> Dictionary:
	var values := {}
	for key: String in _SAVED:
		values[key] = get(key)
	return values.duplicate(true)


func restore(values: Dictionary) -> void:
	for key: String in _SAVED:
		set(key, values[key])
	for crow in get_children():
		crow.queue_free()
	beds_changed.emit()


func _pick(bed: Vector2i) -> void:
	basket[flowers[bed].kind] += 1
	picked.emit(flowers[bed].kind, middle(bed))
	flowers.erase(bed)
	beds_changed.emit()
	if basket.poppy >= wanted.poppy and basket.bluebell >= wanted.bluebell:
		for kind: String in wanted:
			coins += wanted[kind]
			basket[kind] -= wanted[kind]
			wanted[kind] = random.randi_range(2, 4) + floori(coins / 15.0)
		sold.emit()


func _send_crow(bed: Vector2i) -> void:
	var crow := Crow.new()
	crow.position = Vector2(random.randf() * SIZE.x * TILE, -TILE)
	crow.perch = middle(bed) + Vector2(-14, 10)
	crow.fed.connect(_eat.bind(bed))
	add_child(crow)


func _eat(bed: Vector2i) -> void:
	if flowers.erase(bed):
		beds_changed.emit()
		eaten.emit()
