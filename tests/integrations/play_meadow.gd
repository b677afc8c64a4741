extends SceneTree
## Plays the example with a scripted player, and prints what Pip did as JSON.
##
## The player's habit is the opposite of what the garden rewards, so Pip can only have learned it:
## poppies in the east when it rains, and bluebells in the west when it is fine.

const Garden := preload("res://example/garden.gd")
const POST := Vector2(480, 500)

var meadow: Node
var folder := OS.get_cmdline_user_args()[0]
var sown := []
var result := {problems = []}


func _initialize() -> void:
	Engine.physics_ticks_per_second = 20
	root.get_node("Party").problem.connect(result.problems.append)
	await play()
	print(JSON.stringify(result))
	quit()


func play() -> void:
	await open("first.trace")
	await pass_time(3)
	result.untaught = sown.duplicate()
	await garden_for(40)
	sown.clear()
	await garden_for(16)
	result.taught = sown.duplicate()

	meadow.press(KEY_H, POST)
	await pass_time(5)
	result.from_post = meadow.get_node("Pip").position.distance_to(POST)
	await pause_for(meadow.save_game)
	meadow.party.stop()
	meadow.free()

	await open("second.trace")
	await pause_for(meadow.load_game)
	await pass_time(1)
	result.order_after_loading = meadow.get_node("Pip/Companion").order
	meadow.press(KEY_C, POST)
	sown.clear()
	await pass_time(14)
	result.loaded = sown.duplicate()

	var job: Object = await meadow.get_node("Pip/Companion").job_started
	meadow.press(KEY_X, POST)
	await pass_time(1)
	result.is_corrected = meadow.party.corrections.map(func(each): return each.position) == [job.position]


func open(trace: String) -> void:
	meadow = load("res://example/meadow.tscn").instantiate()
	meadow.save_path = folder.path_join("meadow.save")
	meadow.get_node("Garden").random.seed = 0
	var party := root.get_node("Party")
	party.trace = folder.path_join(trace)
	party.wait_ms = 60_000
	party.patience_seconds = 120
	meadow.get_node("Pip/Companion").job_started.connect(note)
	await pause_for(start.bind(party))


func start(party: Node) -> void:
	root.add_child(meadow)
	current_scene = meadow
	party.start.call_deferred()
	await party.started


## Or the garden would run on, and frames be used up, for as long as the server happens to take.
func pause_for(work: Callable) -> void:
	var ended := []
	var run := func() -> void:
		await work.call()
		ended.append(true)
	paused = true
	run.call()
	while ended.is_empty():
		OS.delay_msec(50)
		await physics_frame
	paused = false


func note(job: Object) -> void:
	if job.action.begins_with("sow"):
		var plot := "east" if Garden.EAST.has_point(Garden.bed_at(job.position)) else "west"
		sown.append([meadow.garden.is_raining, job.action, plot])


func garden_for(seconds: int) -> void:
	for _turn in seconds / 2:
		var is_raining: bool = meadow.garden.is_raining
		var plot := Garden.EAST if is_raining else Garden.WEST
		meadow.click(Garden.middle(meadow.garden.beds_for("sow_poppy").filter(plot.has_point)[0]), not is_raining)
		await pass_time(2)


func pass_time(seconds: int) -> void:
	for _frame in seconds * Engine.physics_ticks_per_second:
		await physics_frame
