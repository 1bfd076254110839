<?xml version="1.0" encoding="UTF-8"?>
<!-- Converted from the legacy machine "pins". -->
<statemachine>
  <state name="Idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="ShiftClick" target="Idle">
      <action name="AcADDPIN"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="LeftClick" target="OverAPin">
      <action name="AcCHECKPIN"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Delete" target="Idle">
      <action name="AcREMOVEPIN"/>
    </transition>
  </state>
  <!-- Guard state: code answers with one of these signals. A condition could replace it. -->
  <state name="OverAPin">
    <transition event_class="InternalEvent" event_variant="EIDNO" target="Idle"/>
    <transition event_class="InternalEvent" event_variant="EIDYES" target="Moving">
      <action name="AcPICKPIN"/>
    </transition>
  </state>
  <state name="Moving">
    <transition event_class="MouseMoveEvent" event_variant="LeftDrag" target="Moving">
      <action name="AcMOVEPIN"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="LeftRelease" target="Idle"/>
    <!-- A cancelled gesture ends as on release, as it does in the legacy tool. -->
    <transition event_class="InternalEvent" event_variant="Cancel" target="Idle"/>
  </state>
</statemachine>
