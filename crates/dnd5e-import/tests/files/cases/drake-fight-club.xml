<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
<spell><name>Spark &amp; Smoke</name></spell>
<monster>
<name>Kiln Drake</name><size>L</size><type>dragon</type><ac>16 (natural armor)</ac><hp>85 (10d10+30)</hp>
<speed>walk 30 ft., fly 60 ft.</speed><str>18</str><dex>12</dex><con>16</con><int>6</int><wis>10</wis><cha>8</cha>
<save>Con +6</save><resist>cold; bludgeoning, piercing, and slashing from nonmagical attacks</resist>
<immune>fire</immune><vulnerable/><conditionImmune>frightened</conditionImmune><senses>blindsight 10 ft.</senses><cr>5</cr>
<trait><name>Source</name><text>SECRET</text></trait>
<trait><name>Legendary Resistance (2/Day)</name><recharge>2/DAY</recharge><text>If the drake fails a saving throw, it can choose to succeed instead.</text></trait>
<action><name>Multiattack</name><text><![CDATA[The drake makes two Bite attacks.]]></text></action>
<action><name>Bite</name><text>Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 15 (2d10 + 4) piercing damage plus 3 (1d6) fire damage.</text><attack>Bite|+7|2d10+4</attack></action>
<action><name>Ember Breath</name><recharge>D5</recharge><text>Each creature in a 30-foot cone must make a DC 14 Dexterity saving throw, taking 28 (8d6) fire damage on a failed save, or half as much damage on a successful one.</text></action>
<legendary><name>Legendary Actions (3/Turn)</name><text>The drake can take 3 legendary actions, choosing from the options below.</text></legendary>
<legendary><name>Snap (Costs 2 Actions)</name><text>The drake makes one Bite attack.</text></legendary>
<legendary category="lair"><name>Regional Effects</name><text>SECRET</text></legendary>
<description>SECRET</description>
</monster>
</compendium>
