extends TraceurFigure
## Draws the figure's capsules, in place of a model.

@export var material: Material

var _limbs: Array[MeshInstance3D] = []

@onready var _holder: Node3D = $Limbs


func _process(_delta: float) -> void:
	var capsules: Array[Dictionary] = get_capsules()
	for index: int in capsules.size():
		var from: Vector3 = capsules[index]["from"]
		var to: Vector3 = capsules[index]["to"]
		var radius: float = capsules[index]["radius"]
		if index == _limbs.size():
			_add_limb(radius, from.distance_to(to))
		var axis: Vector3 = Vector3.UP if from.is_equal_approx(to) else from.direction_to(to)
		_limbs[index].transform = Transform3D(Quaternion(Vector3.UP, axis), from.lerp(to, 0.5))


func _add_limb(radius: float, length: float) -> void:
	var mesh: CapsuleMesh = CapsuleMesh.new()
	mesh.radius = radius
	mesh.height = length + 2.0 * radius
	mesh.radial_segments = 12
	mesh.material = material
	var limb: MeshInstance3D = MeshInstance3D.new()
	limb.mesh = mesh
	_holder.add_child(limb)
	_limbs.append(limb)
