extends Node
## All that ties the game to Pardner. Nothing here says what Pip should do: that is in pip.yaml.

const Garden := preload("garden.gd")

@onready var meadow := get_parent()
@onready var garden: Garden = $"../Garden"
@onready var party := $/root/Party
@onready var pip := $"../Pip"
@onready var companion := $"../Pip/Companion"


func _ready() -> void:
	var translation := "res://example/%s.po" % TranslationServer.get_locale().get_slice("_", 0)
	party.language_file = translation if FileAccess.file_exists(translation) else ""
	party.clear_map()
	party.player = $"../Player"
	party.facts = _facts
	party.scene = _scene
	for bed in Garden.beds():
		party.set_tile(Garden.middle(bed), {plot = "west" if Garden.WEST.has_point(bed) else "east"})
	garden.beds_changed.connect(_list_places)
	garden.eaten.connect(party.event.bind("eaten"))
	garden.sold.connect(party.event.bind("sold"))
	meadow.player_began.connect(_on_player_began)
	companion.job_started.connect(_on_job_started)
	companion.job_cancelled.connect(func(_job: Object) -> void: pip.stop())
	pip.finished.connect(_on_finished)
	_list_places()


func _facts(actor: Node2D) -> Dictionary:
	return {
		player = meadow.player,
		crow = garden.nearest_crow.bind(actor.position),
		raining = garden.is_raining,
		ripe = func() -> int: return garden.beds_for("pick").size(),
	}


func _list_places() -> void:
	for action: String in ["sow_poppy", "sow_bluebell", "pick"]:
		party.set_places(action, garden.beds_for(action).map(Garden.middle))


func _on_player_began(action: String, target: Variant) -> void:
	party.saw(action, target)
	if action == "shoo":
		party.event("player_shoos")


func _on_job_started(job: Object) -> void:
	var target: Variant = job.target if job.target else job.position
	if garden.allows(job.action, target):
		pip.begin(job.action, target)
	else:
		job.refuse("someone else got there first", "taken")


func _on_finished(is_done: bool) -> void:
	if companion.job and is_done:
		companion.job.succeed()
	elif companion.job:
		companion.job.fail("someone else got there first", "taken")


func _scene() -> Dictionary:
	var sprites := []
	for bed: Vector2i in garden.flowers:
		var flower: Dictionary = garden.flowers[bed]
		var state := "ripe" if flower.growth >= 1 else "growing"
		sprites.append(party.sprite(bed, flower.kind, Garden.middle(bed), {state = state}))
	for crow: Node2D in garden.get_children():
		sprites.append(party.sprite(crow.name, "crow", crow))
	return {
		tiles = Garden.rows(),
		legend = {".": "grass", "#": "soil"},
		sprites = sprites,
		stats = {weather = "rain" if garden.is_raining else "sun", coins = garden.coins},
	}
