import os

from deepagents import CompiledSubAgent, create_deep_agent
from langchain.agents import create_agent
from langchain.agents.middleware import TodoListMiddleware

import tools
from model_choice import Context
from roles import description, role, specialist

field_researcher = specialist(
    "field-researcher",
    tools=[tools.lookup_field_elevation, tools.lookup_runway_length, tools.list_airports],
)

weather_analyst = specialist("weather-analyst", tools=[tools.lookup_weather])

notam_checker = specialist("notam-checker", tools=[tools.lookup_notams])

flight_plan_filer = specialist("flight-plan-filer", tools=[tools.file_flight_plan])
flight_plan_filer["interrupt_on"] = {"file_flight_plan": True}

briefing_writer = specialist(
    "briefing-writer",
    TodoListMiddleware(),
    tools=[tools.lookup_field_elevation, tools.lookup_runway_length, tools.lookup_weather],
)

# A deep agent of its own, so that it can delegate further.
regional_lead: CompiledSubAgent = {
    "name": "regional-lead",
    "description": description("regional-lead"),
    "runnable": create_deep_agent(
        **role("regional-lead"), subagents=[field_researcher, weather_analyst]
    ),
}

# Runs in the background, on its own thread of this server.
weather_watch = create_agent(**role("weather-watch"), tools=[tools.lookup_weather])

dispatch = create_deep_agent(
    **role("dispatch", TodoListMiddleware()),
    tools=[tools.get_local_time, tools.choose_runway, tools.ask_pilot],
    context_schema=Context,
    subagents=[
        field_researcher,
        weather_analyst,
        regional_lead,
        flight_plan_filer,
        notam_checker,
        briefing_writer,
        {
            "name": "weather-watch",
            "description": description("weather-watch"),
            "graph_id": "weather-watch",
            "url": os.environ["LANGGRAPH_API_URL"],
        },
    ],
)
