extensions = ["scholarfolio"]
scholarfolio_languages = ["en", "zh"]
scholarfolio_title = {"en": "Small Waves Lab", "zh": "微澜实验室"}
scholarfolio_accent = "#0e7480"
scholarfolio_footer = {
    "en": "This lab is fictional. None of its people, papers or funders exists, and a program drew "
    "every picture.",
    "zh": "本实验室纯属虚构。其中的人物、论文和资助机构均不存在，图片由程序绘制，中文由模型翻译。",
}
scholarfolio_labels = {
    "zh": {
        "Faculty": "教师",
        "Postdocs": "博士后",
        "Students": "学生",
        "eddies": "涡旋",
        "forecasting": "预报",
        "instruments": "仪器",
        "patterns": "图案",
        "tea": "茶",
    }
}
html_theme_options = {
    "announcement": "A fictional lab, to show what scholarfolio builds. "
    '<span lang="zh">虚构的示例实验室。</span>'
}
templates_path = ["_templates"]
