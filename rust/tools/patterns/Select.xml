<!-- Selects, moves, resizes, rotates, edits vertices and deletes. -->
<statemachine>
  <state name="Idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="Grab" target="OnHandle">
      <condition name="alone"/>
      <condition name="overHandle"/>
      <action name="grabHandle"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="Grab" target="OnShape">
      <condition name="alone"/>
      <condition name="overShape"/>
      <action name="grabShape"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="Grab" target="OnCanvas">
      <condition name="alone"/>
      <condition name="rubberBand"/>
      <action name="beginBand"/>
      <action name="clearSelection"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="Grab" target="Idle">
      <condition name="alone"/>
      <condition name="hasSelection"/>
      <action name="clearSelection"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="Extend" target="OnHandle">
      <condition name="alone"/>
      <condition name="overHandle"/>
      <action name="grabHandle"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="Extend" target="OnShape">
      <condition name="alone"/>
      <condition name="overShape"/>
      <action name="toggleShape"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="Extend" target="OnCanvas">
      <condition name="alone"/>
      <condition name="rubberBand"/>
      <action name="beginBand"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="GrabHandle" target="Idle">
      <condition name="alone"/>
      <condition name="overVertex"/>
      <action name="removeVertex"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="GrabHandle" target="OnHandle">
      <condition name="alone"/>
      <condition name="overHandle"/>
      <action name="grabHandle"/>
    </transition>
    <transition event_class="MouseDoubleClickEvent" event_variant="Open" target="Idle">
      <condition name="alone"/>
      <condition name="overVertex"/>
      <action name="removeVertex"/>
    </transition>
    <transition event_class="MouseDoubleClickEvent" event_variant="Open" target="OnShape">
      <condition name="alone"/>
      <condition name="overGroup"/>
      <action name="enterGroup"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Left" target="Idle">
      <condition name="canNudge"/>
      <action name="nudge">
        <param name="x" value="-1"/>
      </action>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Right" target="Idle">
      <condition name="canNudge"/>
      <action name="nudge">
        <param name="x" value="1"/>
      </action>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Up" target="Idle">
      <condition name="canNudge"/>
      <action name="nudge">
        <param name="y" value="-1"/>
      </action>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Down" target="Idle">
      <condition name="canNudge"/>
      <action name="nudge">
        <param name="y" value="1"/>
      </action>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Delete" target="Idle">
      <condition name="canDelete"/>
      <action name="deleteSelection"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <condition name="hasSelection"/>
      <action name="clearSelection"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="SelectAll" target="Idle">
      <action name="selectAll"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Undo" target="Idle">
      <condition name="canUndo"/>
      <action name="undo"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Redo" target="Idle">
      <condition name="canRedo"/>
      <action name="redo"/>
    </transition>
  </state>
  <state name="OnShape">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Dragging">
      <condition name="dragged"/>
      <condition name="movable"/>
      <action name="beginMove"/>
      <action name="drag"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
      <action name="click"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="cancel"/>
    </transition>
    <transition event_class="InternalEvent" event_variant="Cancel" target="Idle">
      <action name="cancel"/>
    </transition>
  </state>
  <state name="OnHandle">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Dragging">
      <condition name="dragged"/>
      <action name="beginHandle"/>
      <action name="drag"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
      <action name="drop"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="cancel"/>
    </transition>
    <transition event_class="InternalEvent" event_variant="Cancel" target="Idle">
      <action name="cancel"/>
    </transition>
  </state>
  <state name="OnCanvas">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Dragging">
      <condition name="dragged"/>
      <action name="drag"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
      <action name="drop"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="cancel"/>
    </transition>
    <transition event_class="InternalEvent" event_variant="Cancel" target="Idle">
      <action name="cancel"/>
    </transition>
  </state>
  <state name="Dragging">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Dragging">
      <action name="drag"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
      <action name="drag"/>
      <action name="drop"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Delete" target="Idle">
      <condition name="canDelete"/>
      <action name="rollBack"/>
      <action name="drop"/>
      <action name="deleteSelection"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="cancel"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Undo" target="Idle">
      <action name="cancel"/>
    </transition>
    <transition event_class="InternalEvent" event_variant="Cancel" target="Idle">
      <action name="cancel"/>
    </transition>
  </state>
</statemachine>
