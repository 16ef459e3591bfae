<!-- The three-link swimmer of Coulom (2002), with the dimensions that Gymnasium gives it. It moves
     in the x-y plane of a thick fluid, and touches nothing. Metres and degrees. -->
<mujoco model="swimmer">
  <option timestep="0.01" integrator="RK4" density="4000" viscosity="0.1"/>
  <size njmax="16" nconmax="1"/>
  <default>
    <geom type="capsule" size="0.1" contype="0" conaffinity="0"/>
    <joint axis="0 0 1" armature="0.1"/>
    <motor gear="150"/>
  </default>
  <worldbody>
    <body name="head">
      <joint name="forward" type="slide" axis="1 0 0"/>
      <joint name="sideways" type="slide" axis="0 1 0"/>
      <joint name="heading"/>
      <geom fromto="1.5 0 0 0.5 0 0"/>
      <body name="middle" pos="0.5 0 0">
        <joint name="front" limited="true" range="-100 100"/>
        <geom fromto="0 0 0 -1 0 0"/>
        <body name="tail" pos="-1 0 0">
          <joint name="rear" limited="true" range="-100 100"/>
          <geom fromto="0 0 0 -1 0 0"/>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <motor joint="front"/>
    <motor joint="rear"/>
  </actuator>
</mujoco>
