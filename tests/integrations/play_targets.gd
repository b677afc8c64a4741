extends SceneTree
## The player goes for the weakest foe five times. It prints whom the companion then goes for.

const Companion := preload("res://addons/pardner/companion.gd")
const Party := preload("res://addons/pardner/party.gd")

var foes: Array[Node2D] = []
var is_on := false


func _initialize() -> void:
	var fighter := Node2D.new()
	var companion := Companion.new()
	var party := Party.new()
	fighter.add_child(companion)
	root.add_child(fighter)
	party.player = Node2D.new()
	root.add_child(party.player)
	party.tree_file = "res://brawler.yaml"
	party.game_file = "res://brawl.game.yaml"
	party.bounds = Rect2(0, 0, 20, 20)
	party.unit = 1
	party.wait_ms = 60_000
	party.facts = func(_actor: Node) -> Dictionary:
		var listed := foes.map(func(foe: Node2D) -> Variant: return party.entity(foe, {health = foe.get_meta("health")}))
		return {is_on = is_on, foes = listed}
	root.add_child(party)
	while not party.is_running:
		OS.delay_msec(50)
		await process_frame
	for turn in 5:
		party.saw("attack", await muster(party, turn))
	var weakest := await muster(party, 5)
	is_on = true
	var job: Object = await companion.job_started
	print(JSON.stringify({goes_for_the_weakest = job.target == weakest}))
	quit()


## Four new foes. Gives the weakest, once the party has heard of them.
func muster(party: Party, turn: int) -> Node2D:
	foes = []
	for at in 4:
		var foe := Node2D.new()
		foe.position = Vector2(2 + 4 * at, 3 + turn)
		foe.set_meta("health", 1 + (at + turn) % 4)
		root.add_child(foe)
		foes.append(foe)
	party.set_places("attack", foes)
	for frame in 8:
		await process_frame
	return foes[(8 - turn) % 4]
