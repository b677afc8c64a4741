extends SceneTree
## The player walks to a coin, and the game says so only once it is picked up. Prints JSON.

const Companion := preload("res://addons/pardner/companion.gd")
const Party := preload("res://addons/pardner/party.gd")
const COINS := [Vector2(6, 1), Vector2(1, 8)]

var jobs := []
var player := Node2D.new()


func _initialize() -> void:
	var pal := Node2D.new()
	var companion := Companion.new()
	pal.add_child(companion)
	player.position = Vector2(1, 1)
	var party := Party.new()
	party.tree_file = "res://coins.yaml"
	party.game_file = "res://coins.game.yaml"
	party.bounds = Rect2(0, 0, 10, 10)
	party.player = player
	party.trace = "res://coins.trace"
	party.wait_ms = 60_000
	party.facts = func(_actor: Node) -> Dictionary: return {on_coin = player.position in COINS}
	party.set_places("pick", COINS)
	companion.job_started.connect(func(job: Object) -> void: jobs.append([job.action, str(job.position)]))
	for node: Node in [player, pal, party]:
		root.add_child(node)
	while not party.is_running:
		OS.delay_msec(50)
		await process_frame
	while player.position != COINS[0]:
		player.position = player.position.move_toward(COINS[0], 0.1)
		await process_frame
	await create_timer(0.3).timeout
	party.saw("pick", COINS[0], 2.0)
	await create_timer(0.5).timeout
	party.queue_free()
	await process_frame
	print(JSON.stringify(jobs))
	quit()
