extends SceneTree
## Moves, disables and removes nodes, and upsets the server. Prints what it saw as JSON.

const Companion := preload("res://addons/pardner/companion.gd")
const Party := preload("res://addons/pardner/party.gd")
const ODD := "a\u0001b\u000bc\\v\u001b"

var seen := {problems = []}
var party := Party.new()
var companion := Companion.new()
var body := Node2D.new()
var ball := Node2D.new()
var shelf := Node2D.new()
var word := ""


func _initialize() -> void:
	body.add_child(companion)
	[body, ball, shelf].map(root.add_child)
	party.tree_file = "res://yard.yaml"
	party.trace = "res://no/such/folder.trace"
	party.wait_ms = 60_000
	party.patience_seconds = 120
	party.process_mode = Node.PROCESS_MODE_PAUSABLE
	party.facts = func(_actor: Node) -> Dictionary: return {ball = ball, word = word}
	party.problem.connect(seen.problems.append)
	root.add_child(party)
	await until(func() -> bool: return party.is_running)
	seen.name = companion.companion_name
	seen.keeps_process_mode = party.process_mode == Node.PROCESS_MODE_PAUSABLE

	seen.warnings = party._get_configuration_warnings()

	party.set_tile(Vector2(1, 1), {wet = true})
	await ticks(3)
	seen.branches = [companion.branch]
	party.clear_map()
	await ticks(3)
	seen.branches.append(companion.branch)

	party.set_independence(1)
	await ticks(3)
	seen.branches.append(companion.branch)
	party.set_independence(0)

	word = ODD
	await ticks(3)
	seen.odd_text_came_back = companion.speech == ODD
	word = ""

	var server := party.pid
	party.reparent(shelf)
	ball.reparent(shelf)
	ball.position = Vector2(3, 3)
	await ticks(3)
	ball.position = Vector2(50, 3)
	await ticks(3)
	seen.after_reparenting = [party.pid == server, companion.branch]

	party.order("hold", Vector2(7, 8))
	await ticks(3)
	body.process_mode = Node.PROCESS_MODE_DISABLED
	await ticks(3)
	seen.jobs_while_disabled = companion.jobs.size()
	body.process_mode = Node.PROCESS_MODE_INHERIT
	await ticks(3)
	root.remove_child(body)
	await ticks(3)
	root.add_child(body)
	await ticks(3)
	seen.on_coming_back = [companion.order, companion.job and companion.job.position == Vector2(7, 8)]

	party.wait_ms = 1
	party.patience_seconds = 0.5
	freeze()
	await ticks(2)
	party.saw("go", Vector2(1, 1))
	await until(func() -> bool: return party.pid != server)
	party.wait_ms = 60_000
	party.patience_seconds = 120
	await until(func() -> bool: return companion.job != null)
	await ticks(3)
	seen.after_a_hang = [companion.order, companion.speech, companion.job.position.x, OS.is_process_running(server)]

	party.stopped.connect(func(reason: String) -> void: seen.get_or_add("gave_up", reason))
	while not seen.has("gave_up"):
		server = party.pid
		OS.execute("/bin/sh", ["-c", "kill -KILL %d" % server])
		await until(func() -> bool: return seen.has("gave_up") or party.is_running and party.pid != server)
	seen.jobs_left = companion.jobs.size()

	party.start()
	await until(func() -> bool: return party.is_running)
	seen.hung_server = party.pid
	freeze()
	var began := Time.get_ticks_msec()
	party.free()
	seen.seconds_to_free = (Time.get_ticks_msec() - began) / 1000.0
	print(JSON.stringify(seen))
	quit()


func freeze() -> void:
	OS.execute("/bin/sh", ["-c", "kill -STOP %d" % party.pid])


func ticks(count: int) -> void:
	await create_timer(0.1 * count).timeout


func until(is_so: Callable) -> void:
	while not is_so.call():
		OS.delay_msec(50)
		await physics_frame
