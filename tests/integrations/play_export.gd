extends "play_meadow.gd"
## Plays the example from its pack: Pip is taught, the scene changes, and the server is killed.


func play() -> void:
	await open("first.trace")
	var party := root.get_node("Party")
	result.is_packed = party.Launch.is_packed()
	for bed: Vector2i in Garden.beds().slice(0, 2):
		meadow.garden.flowers[bed] = {kind = "poppy", growth = 1.0}
	meadow.garden.beds_changed.emit()
	result.first_job = (await meadow.get_node("Pip/Companion").job_started).action
	await garden_for(40)

	var first_server: int = party.pid
	await new_garden()
	result.in_the_next_scene = sown.duplicate()
	result.is_same_server = party.pid == first_server

	await pause_for(func() -> void:
		OS.kill(party.pid)
		# Time stands still, so it takes a message to notice, and another to know that it is back.
		await party.save()
		await party.save()
	)
	await new_garden()
	result.after_the_kill = sown.duplicate()

	meadow.press(KEY_F, POST)
	await pass_time(1)
	result.reply = [meadow.get_node("Pip/Companion").speech, meadow.get_node("Pip/Companion").speech_id]


func new_garden() -> void:
	meadow.press(KEY_N, POST)
	await scene_changed
	meadow = current_scene
	meadow.get_node("Pip/Companion").job_started.connect(note)
	sown.clear()
	await pass_time(10)
