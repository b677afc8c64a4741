extends Node
## Sees a server off: it is given time to save and end, while the game goes on.

const Link := preload("link.gd")
const _GOODBYE_MS := 5000

var _link: Link
var _owed: int
var _deadline := Time.get_ticks_msec() + _GOODBYE_MS


## The server has yet to give [param owed] replies. This blocks for at most [param wait_ms], unless
## the game is quitting. Gives whether the server has gone.
func begin(link: Link, owed: int, wait_ms: float) -> bool:
	_link = link
	_owed = owed + 1
	process_mode = PROCESS_MODE_ALWAYS
	link.send({kind = "bye"})
	_listen(wait_ms)
	var root: Window = Engine.get_main_loop().root
	if _link and is_instance_valid(root) and root.is_inside_tree():
		root.add_child.call_deferred(self, false, INTERNAL_MODE_BACK)
	else:
		_listen(_GOODBYE_MS)
	return _link == null


func _process(_delta: float) -> void:
	_listen(0)
	if _link == null:
		queue_free()


func _exit_tree() -> void:
	_listen(_GOODBYE_MS)


func _listen(wait_ms: float) -> void:
	while _link:
		var left := _deadline - Time.get_ticks_msec()
		var reply := _link.receive(minf(wait_ms, left))
		if reply.is_empty() and wait_ms < left:
			return
		for error: Dictionary in reply.get("errors", []):
			push_warning("Pardner: " + error.message)
		_owed -= 1
		if _owed == 0 or reply.get("kind", "died") == "died":
			_link.close()
			_link = null
