{# QTI 1.2 as Canvas itself exports it. HTML is escaped once more here, as text. #}
{% macro manifest(ident, quizzes, images) %}
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ ident }}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
<organizations/>
<resources>
{% for quiz in quizzes %}
<resource identifier="{{ quiz.ident }}" type="imsqti_xmlv1p2">
<file href="{{ quiz.ident }}/{{ quiz.ident }}.xml"/>
<dependency identifierref="{{ quiz.ident }}_meta"/>
</resource>
<resource identifier="{{ quiz.ident }}_meta" type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{{ quiz.ident }}/assessment_meta.xml">
<file href="{{ quiz.ident }}/assessment_meta.xml"/>
</resource>
{% endfor %}
{% for name in images %}
<resource identifier="{{ name | replace('.', '-') }}" type="webcontent" href="images/{{ name }}"><file href="images/{{ name }}"/></resource>
{% endfor %}
</resources>
</manifest>
{% endmacro %}

{# Results stay hidden, because each question's feedback holds its worked solution. #}
{% macro settings(quiz, description) %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ quiz.ident }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
<title>{{ quiz.title | printable }}</title>
<description>{{ description }}</description>
<shuffle_answers>false</shuffle_answers>
<hide_results>always</hide_results>
<quiz_type>assignment</quiz_type>
<points_possible>{{ "%g" | format(quiz.marks) }}</points_possible>
<show_correct_answers>true</show_correct_answers>
<allowed_attempts>1</allowed_attempts>
<available>false</available>
</quiz>
{% endmacro %}

{% macro opening(quiz) %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz.ident }}" title="{{ quiz.title | printable }}">
<qtimetadata>{{ metadata_field("cc_maxattempts", 1) }}</qtimetadata>
<section ident="root_section">
{% endmacro %}

{% macro closing() %}
</section>
</assessment>
</questestinterop>
{% endmacro %}

{% macro group(ident, title, marks) %}
<section ident="{{ ident }}" title="{{ title | printable }}">
<selection_ordering><selection>
<selection_number>1</selection_number>
<selection_extension><points_per_item>{{ "%g" | format(marks) }}</points_per_item></selection_extension>
</selection></selection_ordering>
{% endmacro %}

{% macro group_end() %}
</section>
{% endmacro %}

{% macro metadata_field(label, entry) -%}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}

{% macro material(html) -%}
<material><mattext texttype="text/html">{{ html }}</mattext></material>
{%- endmacro %}

{% macro equal(value) -%}
<varequal respident="response1">{{ value }}</varequal>
{%- endmacro %}

{% macro in_range(low, high) -%}
<vargte respident="response1">{{ low }}</vargte><varlte respident="response1">{{ high }}</varlte>
{%- endmacro %}

{% macro correct_condition(has_feedback) %}
<respcondition continue="No"><conditionvar>{{ caller() }}</conditionvar><setvar action="Set" varname="SCORE">100</setvar>{{ '<displayfeedback feedbacktype="Response" linkrefid="correct_fb"/>' | safe if has_feedback else "" }}</respcondition>
{% endmacro %}

{% macro feedback_condition(ident, condition="<other/>" | safe) -%}
<respcondition continue="Yes"><conditionvar>{{ condition }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ ident }}_fb"/></respcondition>
{%- endmacro %}

{% macro feedback(ident, html) -%}
<itemfeedback ident="{{ ident }}_fb"><flow_mat>{{ material(html) }}</flow_mat></itemfeedback>
{%- endmacro %}

{% macro item(ident, title, marks, text, answer_field, fields) %}
<item ident="{{ ident }}" title="{{ title | printable }}">
<itemmetadata><qtimetadata>{{ metadata_field("question_type", answer_field.type) }}{{ metadata_field("points_possible", "%g" | format(marks)) }}</qtimetadata></itemmetadata>
<presentation>
{{ material("<div>" ~ text ~ "</div>") }}
{% if answer_field.choices %}
<response_lid ident="response1" rcardinality="Single"><render_choice>
{% for choice in answer_field.choices %}
<response_label ident="{{ choice.ident }}">{{ material(choice.html) }}</response_label>
{% endfor %}
</render_choice></response_lid>
{% elif answer_field.type == "numerical_question" %}
<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
{% else %}
<response_str ident="response1" rcardinality="Single"><render_fib><response_label ident="answer1" rshuffle="No"/></render_fib></response_str>
{% endif %}
</presentation>
<resprocessing>
<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{{ feedback_condition("general") }}
{% for choice in answer_field.choices if choice.feedback %}
{{ feedback_condition(choice.ident, equal(choice.ident)) }}
{% endfor %}
{% for choice in answer_field.choices if choice.is_correct %}
{% call correct_condition(fields.correct) %}{{ equal(choice.ident) }}{% endcall %}
{% endfor %}
{% for low, high in answer_field.ranges %}
{% call correct_condition(fields.correct) %}{{ in_range(low, high) }}{% endcall %}
{% endfor %}
{% for number in answer_field.numbers %}
{% call correct_condition(fields.correct) %}<or>{{ equal(number) }}<and>{{ in_range(number, number) }}</and></or>{% endcall %}
{% endfor %}
{% if answer_field.texts %}
{% call correct_condition(fields.correct) %}{% for spelling in answer_field.texts %}{{ equal(spelling | printable) }}{% endfor %}{% endcall %}
{% endif %}
{% if fields.incorrect %}
{{ feedback_condition("general_incorrect") }}
{% endif %}
</resprocessing>
{{ feedback("general", fields.general) }}
{% if fields.correct %}
{{ feedback("correct", fields.correct) }}
{% endif %}
{% if fields.incorrect %}
{{ feedback("general_incorrect", fields.incorrect) }}
{% endif %}
{% for choice in answer_field.choices if choice.feedback %}
{{ feedback(choice.ident, choice.feedback) }}
{% endfor %}
</item>
{% endmacro %}
