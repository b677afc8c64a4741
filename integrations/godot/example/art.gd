extends RefCounted
## Everything in the game is drawn from plain shapes.

const INK := Color("33291f")
const PAPER := Color("fbf3dc")
const ALARM := Color("ffd23f")
const PETALS := {poppy = Color("e8453c"), bluebell = Color("7d9bff")}
const _LEAF := Color("5fae4b")
const _SHADOW := Color(0, 0, 0, 0.22)
const _SKIN := Color("f2c9a0")
const _FEATHERS := Color("1f2130")


static func disc(on: CanvasItem, at: Vector2, radius: float, colour: Color) -> void:
	on.draw_circle(at, radius, colour, true, -1, true)


static func oval(on: CanvasItem, at: Vector2, radii: Vector2, colour: Color, angle := 0.0) -> void:
	var points := PackedVector2Array()
	for step in 18:
		points.append(at + (Vector2.from_angle(TAU * step / 18) * radii).rotated(angle))
	on.draw_colored_polygon(points, colour)


static func panel(on: CanvasItem, box: Rect2, colour: Color, radius := 10) -> void:
	var style := StyleBoxFlat.new()
	style.bg_color = colour
	style.set_corner_radius_all(radius)
	on.draw_style_box(style, box)


static func flower(on: CanvasItem, root: Vector2, kind: String, growth: float, sway: float) -> void:
	var size := minf(growth, 1)
	var head := root + Vector2(sway * 2 * size, -7 - 15 * size)
	oval(on, root, Vector2(10, 4), _SHADOW)
	on.draw_line(root, head, _LEAF, 2.5, true)
	for side: int in [-1, 1]:
		oval(on, root + Vector2(side * 5, -5), Vector2(4 + 3 * size, 2.5), _LEAF, -side * 0.6)
	if growth < 1:
		disc(on, head, 2.5 + 2.5 * size, PETALS[kind].lerp(_LEAF, 0.15))
	else:
		bloom(on, head, kind)


static func bloom(on: CanvasItem, at: Vector2, kind: String) -> void:
	var colour: Color = PETALS[kind]
	if kind == "poppy":
		for petal in 5:
			disc(on, at + Vector2.from_angle(TAU * petal / 5 - PI / 2) * 6, 5.5, colour.lightened(petal % 2 * 0.12))
		disc(on, at, 3.2, INK)
		return
	for offset: Vector2 in [Vector2(-7, 2), Vector2(7, 2), Vector2(0, -6)]:
		var top := at + offset
		disc(on, top, 4.2, colour)
		on.draw_colored_polygon([top + Vector2(-4, 0), top + Vector2(4, 0), top + Vector2(6, 7), top + Vector2(-6, 7)], colour)
		oval(on, top + Vector2(0, 7), Vector2(6, 1.8), colour.lightened(0.5))


static func gardener(on: CanvasItem, coat: Color, hat: Color, facing: float, stride: float, stoop: float) -> void:
	var chest := Vector2(facing * stoop * 3, -15 - absf(sin(stride)) * 2 + stoop * 3)
	var head := chest + Vector2(facing * stoop * 3, -15 + stoop * 2)
	oval(on, Vector2.ZERO, Vector2(13, 5), _SHADOW)
	for side: int in [-1, 1]:
		oval(on, Vector2(side * (4 + sin(stride) * 4), -3), Vector2(4.5, 3.2), INK)
	oval(on, chest, Vector2(10, 12), coat)
	disc(on, chest + Vector2(facing * (9 + stoop * 3), 2 + stoop * 4), 3.2, _SKIN)
	disc(on, head, 8.5, _SKIN)
	for eye: int in [1, 5]:
		disc(on, head + Vector2(facing * eye, 1), 1.2, INK)
	oval(on, head + Vector2(0, -5), Vector2(14, 4), hat.darkened(0.12))
	oval(on, head + Vector2(0, -9), Vector2(8, 5.5), hat)


static func crow(on: CanvasItem, age: float, has_landed: bool) -> void:
	var head := Vector2(10, -15 + (maxf(0, sin(age * 9)) * 7 if has_landed else 3.0))
	oval(on, Vector2(0, 2 if has_landed else 30), Vector2(11, 4), _SHADOW)
	oval(on, Vector2(-12, -10), Vector2(8, 3), _FEATHERS, 0.3)
	oval(on, Vector2(0, -8), Vector2(11, 7.5), _FEATHERS)
	disc(on, head, 5.5, _FEATHERS)
	on.draw_colored_polygon([head + Vector2(4, -2.5), head + Vector2(12, 1), head + Vector2(4, 2.5)], ALARM)
	disc(on, head + Vector2(1.5, -1.5), 1.3, PAPER)
	var lift := 0.0 if has_landed else sin(age * 16)
	oval(on, Vector2(-3, -9 - lift * 8), Vector2(9, 4), _FEATHERS.lightened(0.18), lift * 1.1)
