extends RefCounted
## The game's end of the editor's debugger tab. It asks for nothing unless that tab is showing.

const CHANNEL := "pardner"
const _INTERVAL_MS := 150

static var _is_watched := false
static var _asked_ms := {}


static func is_due(party: Node) -> bool:
	if not EngineDebugger.is_active():
		return false
	if not EngineDebugger.has_capture(CHANNEL):
		EngineDebugger.register_message_capture(CHANNEL, _hear)
		EngineDebugger.send_message(CHANNEL + ":listening", [])
	var now := Time.get_ticks_msec()
	if not _is_watched or now - _asked_ms.get(party.get_instance_id(), 0) < _INTERVAL_MS:
		return false
	_asked_ms[party.get_instance_id()] = now
	return true


static func show(party: Node, minds: Array) -> void:
	var files := {game = party.game_file, trace = party.trace}
	EngineDebugger.send_message(CHANNEL + ":minds", [str(party.get_path()), files, minds])


static func _hear(_message: String, data: Array) -> bool:
	_is_watched = data[0]
	return true
