extends SceneTree
## Uses the parts of the add-on that the example does not, and prints what it saw as JSON.

const Companion := preload("res://addons/pardner/companion.gd")
const Party := preload("res://addons/pardner/party.gd")
const LEDGES := [Vector3(2, 2, 2), Vector3(2, 4, 6), Vector3(-2, 6, 2), Vector3(18, 8, 18)]

var seen := {problems = [], costly_fact_read = false}
var bat: Node3D


func _initialize() -> void:
	var climber := Node3D.new()
	var companion := Companion.new()
	companion.companion_name = "Zoë"
	climber.add_child(companion)
	root.add_child(climber)
	var party := open("res://tower.yaml")
	party.facts = func(_actor: Node) -> Dictionary: return {bat = party.entity(bat, {speed = 2}), costly = costly}
	party.set_places("climb", func(_actor: Node) -> Array: return LEDGES)
	party.tile = func(at: Vector3) -> Dictionary: return {height = at.y}
	party.sees = func(_from: Vector3, to: Vector3) -> bool: return to.x > 0
	party.walk = func(_actor: Node, from: Vector3, to: Vector3) -> float: return from.distance_to(to)
	party.problem.connect(func(text: String) -> void: seen.problems.append(text))
	companion.spoke.connect(func(text: String) -> void: seen.get_or_add("said", text))
	await wait_while(func() -> bool: return not party.is_running)
	party.event("nap")
	seen.climbed_to = parts((await companion.job_started).position)

	bat = Node3D.new()
	root.add_child(bat)
	var job: Object = await companion.job_started
	bat.position = Vector3(0.5, 1.25, -3)
	seen.follows_bat = job.target == bat
	seen.bat_at = parts(job.position)
	bat.free()
	await create_timer(0.3).timeout
	seen.runs_without_bat = job.is_running
	var problems: Array = seen.problems.duplicate()
	var restore := func() -> void: seen.bad_save_taken = await party.restore("nonsense")
	restore.call()
	await wait_while(func() -> bool: return not seen.has("bad_save_taken"))
	seen.problems = problems
	party.queue_free()

	await fail_to_start("missing_server", "res://tower.yaml", ["no-such-program"])
	await fail_to_start("missing_tree", "res://lost.yaml", [])
	print(JSON.stringify(seen))
	quit()


func open(tree_file: String) -> Party:
	var party := Party.new()
	party.tree_file = tree_file
	party.game_file = "res://tower.game.yaml"
	party.bounds_3d = AABB(Vector3(-20, 0, -20), Vector3(40, 10, 40))
	party.unit = 2
	party.wait_ms = 60_000
	root.add_child(party)
	return party


func fail_to_start(key: String, tree_file: String, command: PackedStringArray) -> void:
	var party := open(tree_file)
	party.command = command
	party.stopped.connect(func(reason: String) -> void: seen[key] = reason)
	await wait_while(func() -> bool: return not seen.has(key))


func wait_while(is_waiting: Callable) -> void:
	while is_waiting.call():
		OS.delay_msec(50)
		await process_frame


func costly() -> int:
	seen.costly_fact_read = true
	return 1


func parts(at: Vector3) -> Array:
	return [at.x, at.y, at.z]
