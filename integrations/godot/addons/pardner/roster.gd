extends RefCounted
## The companions who have joined a party, and their jobs.

const Codec := preload("codec.gd")
const Companion := preload("companion.gd")
const Job := preload("job.gd")
const Launch := preload("launch.gd")

## A job is over, and the server has yet to hear.
signal job_ended(report: Dictionary)

var _codec: Codec
## Instance ids, by name, as a node may be freed at any moment.
var _joined := {}
var _jobs := {}
## The same, for the last who left under each name.
var _left := {}


func _init(codec: Codec) -> void:
	_codec = codec


func called(name: Variant) -> Companion:
	return instance_from_id(_joined[name]) as Companion if _joined.has(name) else null


func companions() -> Array:
	return _joined.keys().map(called).filter(is_instance_valid)


## Gives who has left and who has joined, if the companions in the scene are now these.
func update(present: Array) -> Dictionary:
	var moves := {leave = [], join = []}
	var ids := present.map(func(each: Node) -> int: return each.get_instance_id())
	for name: String in _joined.keys():
		if _joined[name] not in ids:
			if called(name):
				called(name)._take_state({branch = "", speech = null, order = called(name).order})
			_left[name] = _joined[name]
			_joined.erase(name)
			moves.leave.append(name)
	for each: Companion in present:
		if _joined.find_key(each.get_instance_id()) != null:
			continue
		each.companion_name = _unused(each.companion_name)
		_joined[each.companion_name] = each.get_instance_id()
		var joining := {name = each.companion_name, variables = _codec.encode(each.variables)}
		joining.returning = _left.get(each.companion_name) == each.get_instance_id()
		if each.tree_file:
			joining.tree = Launch.path_for(each.tree_file)
		moves.join.append(joining)
	return moves


## With [param is_stale], any job that the server starts is for a world that is no more.
func hear(reply: Dictionary, is_stale: bool) -> void:
	for number: int in reply.get("cancel", []):
		_cancel(number)
	for start: Dictionary in reply.get("start", []):
		if is_stale or called(start.companion) == null:
			_report_dropped(start.job)
		else:
			_start(start)
	for move: Dictionary in reply.get("moved", []):
		if _jobs.has(int(move.job)):
			_jobs[int(move.job)].job.position = _codec.to_position(move.place)
	for state: Dictionary in reply.get("states", []):
		if called(state.companion):
			called(state.companion)._take_state(state)


## A job whose target has gone can't be finished.
func fail_aimless() -> void:
	for held: Dictionary in _jobs.values():
		if held.has_place and held.job.position == null:
			held.job.fail("its target has gone")


func drop_jobs() -> void:
	for number: int in _jobs.keys():
		_cancel(number)
		_report_dropped(number)


func disband() -> void:
	drop_jobs()
	for each: Companion in companions():
		each._take_state({branch = "", speech = null, order = null})
	_joined.clear()


func _unused(name: String) -> String:
	var number := 2
	while _joined.has("%s %d" % [name, number]):
		number += 1
	return "%s %d" % [name, number] if _joined.has(name) else name


func _start(start: Dictionary) -> void:
	var job := Job.new()
	job.action = start.action
	job.target = _codec.node_with(start.get("target"))
	job.position = _codec.to_position(start.get("place"))
	job.params = start.get("params", {})
	job.is_resumed = start.get("resumed", false)
	if start.has("target") and job.position == null:
		_report_dropped(start.job)
		return
	var companion := called(start.companion)
	_jobs[int(start.job)] = {job = job, owner = companion.get_instance_id(), has_place = job.position != null}
	job.ended.connect(_on_ended.bind(int(start.job)))
	companion.jobs.append(job)
	companion.job_started.emit(job)


func _on_ended(report: Dictionary, number: int) -> void:
	_release(number)
	job_ended.emit(report.merged({job = number}))


func _cancel(number: int) -> void:
	if _jobs.has(number):
		var job: Job = _jobs[number].job
		job.is_running = false
		var companion := _release(number)
		if companion:
			companion.job_cancelled.emit(job)


func _release(number: int) -> Companion:
	var companion := instance_from_id(_jobs[number].owner) as Companion
	if companion:
		companion.jobs.erase(_jobs[number].job)
	_jobs.erase(number)
	return companion


func _report_dropped(number: int) -> void:
	job_ended.emit({job = number, status = "failure", reason = "the game's world has changed"})
