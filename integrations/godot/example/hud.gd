extends Node2D
## The weather, the bars, and what Pip is thinking.

const Art := preload("art.gd")
const Garden := preload("garden.gd")
const _SIZE := Vector2(Garden.SIZE) * Garden.TILE
const _HELP := "Click: poppy, pick or shoo    Right-click: bluebell    %sC: carry on    X: not that    N: new garden    F5: save    F9: load"
const _NOTICE_SECONDS := 3.0
const _FLIGHT_SECONDS := 0.6

var _notice := ""
var _notice_left := 0.0
var _wetness := 0.0
var _flying := []
var _is_broken := false

@onready var _meadow := get_parent()
@onready var _garden: Garden = $"../Garden"
@onready var _party := $/root/Party
@onready var _pip := $"../Pip"
@onready var _companion := $"../Pip/Companion"


func _ready() -> void:
	_meadow.announced.connect(_announce)
	_garden.sold.connect(_announce.bind("Sold at the market!"))
	_garden.picked.connect(func(kind: String, at: Vector2) -> void: _flying.append({kind = kind, at = at, age = 0.0}))
	_party.stopped.connect(func(_reason: String) -> void: _is_broken = true)
	_party.problem.connect(func(text: String) -> void: _announce(text.get_slice("\n", 0).right(110)))


func _process(delta: float) -> void:
	_notice_left -= delta
	_wetness = move_toward(_wetness, float(_garden.is_raining), delta)
	for each: Dictionary in _flying:
		each.age += delta / _FLIGHT_SECONDS
	_flying = _flying.filter(func(each: Dictionary) -> bool: return each.age < 1)
	queue_redraw()


func _announce(text: String) -> void:
	_notice = text
	_notice_left = _NOTICE_SECONDS


func _draw() -> void:
	_draw_rain()
	for chore: Array in _meadow.chores + [[_meadow.player.action, _meadow.player.target]]:
		_mark(chore[0], chore[1], Art.PAPER)
	_mark(_pip.action, _pip.target, _pip.coat)
	if _companion.speech:
		_label(_companion.speech, _pip.position + Vector2(0, -62), Art.PAPER, Art.INK)
	_draw_market()
	_draw_pip()
	for each: Dictionary in _flying:
		Art.bloom(self, each.at.lerp(_basket_of(each.kind), ease(each.age, 2)), each.kind)
	var keys := ""
	for order: Dictionary in _party.orders:
		keys += "%s: %s    " % [order.key.to_upper(), order.label.to_lower()]
	_label(_HELP % keys, Vector2(_SIZE.x / 2, _SIZE.y - 22), Art.INK, Art.PAPER)
	if _notice_left > 0:
		_label(_notice, Vector2(_SIZE.x / 2, 110), Art.ALARM, Art.INK)


func _draw_rain() -> void:
	draw_rect(Rect2(Vector2.ZERO, _SIZE), Color(0.1, 0.15, 0.35, 0.2 * _wetness))
	for drop in int(110 * _wetness):
		var start := Vector2(hash(drop) % 997, hash(drop + 500) % 991)
		var at := (start + Vector2(-110, 620) * _garden.time).posmodv(_SIZE)
		draw_line(at, at + Vector2(-3, 15), Color(0.85, 0.92, 1, 0.5), 1.5)


func _mark(action: String, target: Variant, colour: Color) -> void:
	if action.is_empty() or typeof(target) != TYPE_VECTOR2:
		return
	draw_arc(target, 8 if action == "walk" else 19, 0, TAU, 32, colour, 2, true)
	if action.begins_with("sow_"):
		Art.disc(self, target, 4, Art.PETALS[action.trim_prefix("sow_")])


func _basket_of(kind: String) -> Vector2:
	return Vector2(300 if kind == "poppy" else 390, 30)


func _draw_market() -> void:
	Art.panel(self, Rect2(12, 8, 560, 44), Art.PAPER)
	var spell := fmod(_garden.time / Garden.SPELL_SECONDS, 1)
	var sky: Color = Art.PETALS.bluebell if _garden.is_raining else Art.ALARM
	Art.disc(self, Vector2(38, 30), 10, sky)
	draw_arc(Vector2(38, 30), 15, -PI / 2 + TAU * spell, 1.5 * PI, 32, sky.darkened(0.2), 2.5, true)
	_write("Rain: bluebells thrive" if _garden.is_raining else "Sun: poppies thrive", Vector2(62, 36))
	for kind: String in _garden.wanted:
		Art.bloom(self, _basket_of(kind) - Vector2(30, 0), kind)
		_write("%d / %d" % [_garden.basket[kind], _garden.wanted[kind]], _basket_of(kind) + Vector2(-12, 6))
	Art.disc(self, Vector2(470, 30), 10, Art.ALARM.darkened(0.2))
	Art.disc(self, Vector2(470, 30), 7.5, Art.ALARM)
	_write("%d coins" % _garden.coins, Vector2(486, 36))


func _draw_pip() -> void:
	Art.panel(self, Rect2(582, 8, 366, 44), Art.PAPER)
	Art.disc(self, Vector2(606, 30), 10, _pip.coat)
	if not _party.is_running:
		_write("Pip's server has stopped: see the log" if _is_broken else "Pip is waking up", Vector2(626, 36))
		return
	_write("Pip is " + _companion.branch, Vector2(626, 28))
	for opinion: Dictionary in _party.opinions:
		var view := "chase" if opinion.value > 1 else "put up with"
		_write("and thinks that you %s %s" % [view, opinion.name], Vector2(626, 45), 13)


func _write(text: String, at: Vector2, size := 16, colour := Art.INK) -> void:
	draw_string(ThemeDB.fallback_font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, colour)


func _label(text: String, middle: Vector2, paper: Color, ink: Color) -> void:
	var width := ThemeDB.fallback_font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, 14).x
	Art.panel(self, Rect2(middle - Vector2(width / 2 + 10, 14), Vector2(width + 20, 28)), paper)
	_write(text, middle + Vector2(-width / 2, 5), 14, ink)
