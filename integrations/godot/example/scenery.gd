extends Node2D
## What never changes: the lawn, the path, the beds and the hedges. It is drawn only once.

const Art := preload("art.gd")
const Garden := preload("garden.gd")
const _LAWN := Color("8fc065")
const _SOIL := Color("6f4b32")
const _HEDGE := Color("3f7d46")


func _draw() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var size := Vector2(Garden.SIZE) * Garden.TILE
	draw_rect(Rect2(Vector2.ZERO, size), _LAWN)
	for _tuft in 320:
		var at := Vector2(random.randf(), random.randf()) * size
		for lean: int in [-3, 0, 3]:
			draw_line(at, at + Vector2(lean, -6), _LAWN.darkened(0.13), 1.5)
		if random.randf() < 0.15:
			Art.disc(self, at + Vector2(0, -7), 2.2, Art.PAPER)
	for step in 13:
		var stone := Vector2(size.x / 2 + random.randf_range(-12, 12), 100 + step * 36)
		Art.oval(self, stone + Vector2(0, 2), Vector2(19, 11), _LAWN.darkened(0.2))
		Art.oval(self, stone, Vector2(18, 10), Color("d9d2bd").darkened(random.randf() * 0.1))
	for plot: Rect2i in [Garden.WEST, Garden.EAST]:
		_draw_plot(Rect2(Vector2(plot.position) * Garden.TILE, Vector2(plot.size) * Garden.TILE))
	for bed in Garden.beds():
		var box := Rect2(Vector2(bed) * Garden.TILE, Vector2.ONE * Garden.TILE).grow(-3)
		Art.panel(self, box, _SOIL.lightened(0.04 + random.randf() * 0.05), 8)
	for x in range(0, int(size.x) + 40, 40):
		_draw_bush(Vector2(x, 58), random)
		_draw_bush(Vector2(x, size.y - 40), random)
	for y in range(90, int(size.y) - 50, 40):
		_draw_bush(Vector2(6, y), random)
		_draw_bush(Vector2(size.x - 6, y), random)


func _draw_plot(box: Rect2) -> void:
	Art.panel(self, box.grow_individual(9, 7, 9, 13), _LAWN.darkened(0.25), 14)
	Art.panel(self, box.grow(8), Color("b98a57"), 12)
	Art.panel(self, box.grow(2), _SOIL.darkened(0.1), 8)


func _draw_bush(at: Vector2, random: RandomNumberGenerator) -> void:
	var radius := random.randf_range(25, 32)
	Art.disc(self, at + Vector2(0, 5), radius, _HEDGE.darkened(0.25))
	Art.disc(self, at, radius - 2, _HEDGE.lightened(random.randf() * 0.08))
	Art.disc(self, at + Vector2(-6, -7), radius * 0.45, _HEDGE.lightened(0.16))
